#include <cmath>

#include "sparsel1/coefficients.h"
#include "sparsel1/csv_text.h"
#include "sparsel1/error.h"
#include "sparsel1/export.h"
#include "sparsel1/text.h"

namespace sparsel1 {

std::string ExportCoefficients(const Model& model, std::span<const Coefficient> deviations) {
  const bool has_several = model.outputs().size() > 1;
  const std::string ratio(RatioName(model.scoring().loss));
  const bool has_selection = !model.selection().empty();
  std::string text =
      has_several ? "feature,class,weight,standardized" : "feature,weight,standardized";
  text += (ratio.empty() ? "" : "," + ratio) + (has_selection ? ",selection\n" : "\n");
  const auto cell = [](std::optional<double> number) {
    return "," + (number ? FormatNumber(*number) : "");
  };
  const auto add_row = [&](const std::string& name, const CoefficientRow& row) {
    text += ToCsvCell(name) + (has_several ? "," + ToCsvCell(model.classes()[row.output]) : "") +
            cell(row.weight) + cell(row.standardized) +
            (ratio.empty() ? "" : cell(std::exp(row.weight))) +
            (has_selection ? cell(row.selection) : "") + '\n';
  };
  const std::vector<CoefficientRow> rows = ListCoefficients(model, deviations);
  auto next = rows.begin();
  for (std::size_t output = 0; output < model.outputs().size(); ++output) {
    add_row("(intercept)", {.output = output, .weight = model.intercept(output)});
    for (; next != rows.end() && next->output == output; ++next)
      add_row(model.FeatureName(next->feature), *next);
  }
  return text;
}

std::string ExportCoefficients(const Model& model, const Dataset* data) {
  if (data != nullptr && (model.scoring().hash_bits > 0 || model.scoring().normalize_rows)) {
    throw OptionError(
        "the model hashes or normalises its rows, so the data's spread does not apply to its "
        "weights");
  }
  return ExportCoefficients(model, Deviations(model, model.Features(), data));
}

}  // namespace sparsel1
