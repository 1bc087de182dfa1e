#include "sparsel1/coefficients.h"

#include "data/moments.h"

namespace sparsel1 {

std::vector<Coefficient> Deviations(const Model& model, std::span<const FeatureId> features,
                                    const Dataset* data) {
  const SharedEncoding& encoding = model.scoring().encoding;
  std::vector<Coefficient> deviations;
  if (model.scoring().hash_bits > 0 || model.scoring().normalize_rows) return deviations;
  if (data == nullptr) {
    if (KindOf(encoding) != Encoding::Kind::kTable) return deviations;
    for (const FeatureId feature : features)
      deviations.push_back({feature, encoding->Find(feature)->deviation});
    return deviations;
  }
  const RowMatrix& matrix = data->features().storage();
  RequireSameMeaning(encoding, features, matrix.encoding);
  ThreadTeam team(0);
  const std::vector<double> of_columns = StandardDeviations(matrix, data->weights(), team);
  for (const FeatureId feature : features) {
    const std::optional<Index> column = matrix.ColumnOf(feature);
    deviations.push_back({feature, column ? of_columns[*column] : 0});
  }
  return deviations;
}

std::vector<CoefficientRow> ListCoefficients(const Model& model,
                                             std::span<const Coefficient> deviations) {
  const std::vector<FeatureId> features = model.ListedFeatures();
  std::vector<CoefficientRow> rows;
  for (std::size_t output = 0; output < model.outputs().size(); ++output) {
    for (const FeatureId feature : features) {
      CoefficientRow row{feature, output, model.Weight(feature, output)};
      if (row.weight == 0) continue;
      if (const double deviation = NumberOf(deviations, feature); deviation > 0)
        row.standardized = row.weight * deviation;
      if (!model.selection().empty()) row.selection = model.SelectionProbability(feature);
      rows.push_back(row);
    }
  }
  return rows;
}

std::string_view RatioName(Loss loss) {
  if (loss == Loss::kLogistic) return "odds_ratio";
  return loss == Loss::kPoisson ? "rate_ratio" : "";
}

}  // namespace sparsel1
