#include <algorithm>
#include <cmath>
#include <limits>

#include "sparsel1/error.h"
#include "sparsel1/export.h"
#include "sparsel1/text.h"

namespace sparsel1 {
namespace {

void Require(bool holds, const std::string& what,
             const std::string& advice = "; export it as ONNX") {
  if (!holds) throw OptionError("a LIBLINEAR model cannot express " + what + advice);
}

// Any solver with this loss would do: prediction goes by the loss alone.
const char* SolverFor(Loss loss) {
  Require(loss != Loss::kMultinomial, "the multinomial loss's probabilities");
  Require(loss != Loss::kPoisson, "the Poisson loss's mean");
  if (loss == Loss::kLogistic) return "L1R_LR";
  if (loss == Loss::kSquared) return "L2R_L2LOSS_SVR";
  return loss == Loss::kHinge ? "L2R_L1LOSS_SVC_DUAL" : "L1R_L2LOSS_SVC";
}

// With two classes, the weights point to the first.
std::string LabelLine(std::vector<std::string> classes) {
  if (classes.size() == 2) std::swap(classes[0], classes[1]);
  std::string line = "label";
  for (const std::string& name : classes) {
    const double number = ParseNumber(name).value_or(0.5);
    Require(number == std::trunc(number) && std::abs(number) <= std::numeric_limits<int>::max(),
            "the label " + Quote(name) + ", only whole numbers");
    line += " " + FormatNumber(number);
  }
  return line + "\n";
}

}  // namespace

std::string ExportLiblinear(const Model& model) {
  constexpr FeatureId kMaxWeights = 500'000'000;  // It lists every zero.
  const Scoring& scoring = model.scoring();
  Require(KindOf(scoring.encoding) == Encoding::Kind::kIndices,
          "named features or a table's columns");
  Require(scoring.hash_bits == 0 && !scoring.normalize_rows, "hashed features or normalised rows",
          "");
  Require(!scoring.clip, "clipped predictions");
  Require(!scoring.has_offsets, "offsets");
  const std::vector<FeatureId> features = model.Features();
  Require(features.empty() || features.front() > 0, "a feature with index 0");
  FeatureId last = features.empty() ? 1 : features.back();
  const FeatureId most = kMaxWeights / model.outputs().size();
  Require(last <= most, "indices beyond " + std::to_string(most), "; export it as onnx-sparse");
  if (scoring.encoding && scoring.encoding->last_index <= most)
    last = std::max(last, scoring.encoding->last_index);
  const bool has_bias = std::ranges::any_of(
      model.outputs(), [](const Output& output) { return output.intercept != 0; });

  std::string text = std::string("solver_type ") + SolverFor(scoring.loss) + "\nnr_class " +
                     std::to_string(std::max<std::size_t>(scoring.classes.size(), 2)) + "\n";
  if (HasClasses(scoring.loss)) text += LabelLine(scoring.classes);
  text += "nr_feature " + std::to_string(last) + "\nbias " + (has_bias ? "1" : "-1") + "\nw\n";
  auto next = features.begin();
  for (FeatureId feature = 1; feature <= last + (has_bias ? 1 : 0); ++feature) {
    const bool is_used = next != features.end() && *next == feature;
    if (is_used) ++next;
    for (std::size_t k = 0; k < model.outputs().size(); ++k) {
      if (is_used) {
        text += FormatNumber(model.Weight(feature, k));
      } else {
        text += feature > last ? FormatNumber(model.intercept(k)) : "0";
      }
      text += ' ';  // Also after the last, or liblinear-java cannot read it.
    }
    text += '\n';
  }
  return text;
}

}  // namespace sparsel1
