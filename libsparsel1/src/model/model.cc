#include "sparsel1/model.h"

#include <algorithm>
#include <cmath>

#include "model/scorer.h"
#include "sparsel1/error.h"
#include "sparsel1/text.h"
#include "support/sort.h"

namespace sparsel1 {
namespace {

void Sort(std::vector<Coefficient>& coefficients) {
  if (!std::ranges::is_sorted(coefficients, {}, &Coefficient::feature))
    RadixSort(std::span(coefficients), &Coefficient::feature);
}

void Tidy(Output& output) {
  Sort(output.coefficients);
  const auto repeated = std::ranges::adjacent_find(output.coefficients, {}, &Coefficient::feature);
  if (repeated != output.coefficients.end()) {
    throw DataError("feature " + std::to_string(repeated->feature) + " has two weights");
  }
  if (!output.coefficients.empty() && output.coefficients.back().feature > kMaxFeature)
    throw DataError("a feature is beyond the limit of 2^63 - 1");
  const auto is_finite = [](double weight) { return std::isfinite(weight); };
  if (!is_finite(output.intercept) ||
      !std::ranges::all_of(output.coefficients, is_finite, &Coefficient::weight)) {
    throw DataError("a weight is not finite");
  }
  std::erase_if(output.coefficients, [](const Coefficient& entry) { return entry.weight == 0; });
}

}  // namespace

double NumberOf(std::span<const Coefficient> sorted, FeatureId feature) {
  const auto found = std::ranges::lower_bound(sorted, feature, {}, &Coefficient::feature);
  return found != sorted.end() && found->feature == feature ? found->weight : 0;
}

Model::Model(Scoring scoring, std::vector<Output> outputs, Options options, Summary summary,
             std::span<const Coefficient> selection)
    : scoring_(std::move(scoring)),
      outputs_(std::move(outputs)),
      options_(std::move(options)),
      summary_(summary) {
  if (outputs_.size() != scoring_.num_outputs()) {
    throw DataError("there are " + std::to_string(outputs_.size()) +
                    " sets of weights, where the classes need " +
                    std::to_string(scoring_.num_outputs()));
  }
  if (scoring_.clip && !(scoring_.clip->min <= scoring_.clip->max))
    throw DataError("'clip' has its min above its max");
  for (Output& output : outputs_) Tidy(output);
  if (selection.empty()) return;
  std::vector<Coefficient> given(selection.begin(), selection.end());
  Sort(given);
  for (const FeatureId feature : Features())
    selection_.push_back({feature, NumberOf(given, feature)});
}

Model::Model(Scoring scoring, double intercept, std::vector<Coefficient> coefficients,
             Options options, Summary summary)
    : Model(std::move(scoring), {Output{intercept, std::move(coefficients)}}, std::move(options),
            summary) {}

double Model::Weight(FeatureId feature, std::size_t output) const {
  return NumberOf(coefficients(output), feature);
}

double Model::SelectionProbability(FeatureId feature) const {
  return NumberOf(selection_, feature);
}

std::int64_t Model::CountNonzeros() const {
  std::int64_t count = 0;
  for (const Output& output : outputs_) count += std::ssize(output.coefficients);
  return count;
}

std::vector<FeatureId> Model::Features() const {
  std::vector<FeatureId> features;
  for (const Output& output : outputs_) {
    const std::int64_t known = std::ssize(features);
    for (const Coefficient& entry : output.coefficients) features.push_back(entry.feature);
    std::ranges::inplace_merge(features, features.begin() + known);
    features.erase(std::ranges::unique(features).begin(), features.end());
  }
  return features;
}

std::vector<FeatureId> Model::ListedFeatures() const {
  std::vector<FeatureId> features = Features();
  if (KindOf(scoring_.encoding) == Encoding::Kind::kIndices) return features;
  std::vector<std::tuple<std::int32_t, std::string_view, FeatureId>> named;
  for (const FeatureId feature : features) {
    const NamedFeature* own = scoring_.encoding->Find(feature);
    named.emplace_back(own != nullptr ? own->column : 0,
                       own != nullptr ? own->term : std::string_view(), feature);
  }
  std::ranges::sort(named);
  for (std::size_t k = 0; k < named.size(); ++k) features[k] = std::get<FeatureId>(named[k]);
  return features;
}

std::string Model::FeatureName(FeatureId feature) const {
  return scoring_.encoding ? scoring_.encoding->Name(feature) : std::to_string(feature);
}

SharedEncoding Model::UsedEncoding() const {
  if (KindOf(scoring_.encoding) == Encoding::Kind::kIndices) return scoring_.encoding;
  return std::make_shared<const Encoding>(scoring_.encoding->Only(Features()));
}

std::vector<FeatureId> Model::Largest(std::size_t count) const {
  std::vector<std::pair<double, FeatureId>> ranked;
  for (const FeatureId feature : Features()) {
    double size = 0;
    for (const Output& output : outputs_)
      size = std::max(size, std::abs(NumberOf(output.coefficients, feature)));
    ranked.emplace_back(-size, feature);
  }
  std::vector<FeatureId> largest(std::min(count, ranked.size()));
  std::ranges::partial_sort(ranked, ranked.begin() + std::ssize(largest));
  for (std::size_t k = 0; k < largest.size(); ++k) largest[k] = ranked[k].second;
  return largest;
}

std::vector<double> Model::Margins(const Matrix& rows, int threads) const {
  ThreadTeam team(threads);
  return Scorer(rows.storage(), team).Margins(*this);
}

Prediction Model::ChoosePrediction(std::optional<Prediction> wanted) const {
  const bool has_classes = HasClasses(scoring_.loss);
  const auto refuse = [&](const std::string& what) {
    return OptionError("a model with the loss " + Quote(LossName(scoring_.loss)) + " has no " +
                       what);
  };
  if (wanted == Prediction::kProbability && !scoring_.has_probabilities())
    throw refuse("probabilities");
  if (wanted == Prediction::kClass && !has_classes) throw refuse("classes");
  if (wanted == Prediction::kMean && has_classes) throw refuse("mean");
  if (!has_classes) return wanted.value_or(Prediction::kMean);
  const bool has_one_probability = scoring_.has_probabilities() && outputs_.size() == 1;
  return wanted.value_or(has_one_probability ? Prediction::kProbability : Prediction::kClass);
}

std::vector<double> Model::Predict(const Dataset& data, Prediction kind, int threads) const {
  ThreadTeam team(threads);
  return FromMargins(scoring_,
                     Scorer(data.features().storage(), team).Margins(*this, data.offsets()),
                     ChoosePrediction(kind));
}

}  // namespace sparsel1
