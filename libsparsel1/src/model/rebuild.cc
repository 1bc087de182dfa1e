#include "sparsel1/rebuild.h"

#include "data/label_builder.h"
#include "data/row_matrix.h"
#include "sparsel1/error.h"
#include "sparsel1/text.h"

namespace sparsel1 {

Model WithWeights(const Model& like, std::vector<std::string> classes, const Dataset& weights) {
  Scoring scoring = like.scoring();
  RequireSameMeaning(scoring.encoding, {}, weights.encoding());
  if (classes.size() != scoring.classes.size())
    throw DataError("the model needs " + std::to_string(scoring.classes.size()) + " classes");
  RequireDistinctClasses(classes);
  scoring.classes = std::move(classes);
  Encoding range = scoring.encoding ? *scoring.encoding : Encoding();
  std::vector<Output> outputs;
  for (std::int64_t row = 0; row < weights.num_rows(); ++row) {
    RowBlock block;
    weights.features().storage().CopyRow(row, block);
    outputs.push_back({.intercept = weights.offset(row)});
    for (const auto [feature, weight] : block.entries()) {
      outputs.back().coefficients.push_back({feature, weight});
      range.first_index = std::min(range.first_index, feature);
      range.last_index = std::max(range.last_index, feature);
    }
  }
  scoring.encoding = std::make_shared<const Encoding>(std::move(range));
  return {std::move(scoring), std::move(outputs), like.options(), like.summary()};
}

Model WithPenalty(const Model& model, double lambda, double objective) {
  Summary summary = model.summary();
  if (!summary.converged() || !summary.accuracy || !std::isfinite(objective))
    throw DataError("only a converged model of a batch solver stands for another of its path");
  summary.lambda = lambda;
  summary.objective = objective;
  summary.loss.reset();
  summary.iterations = 0;
  summary.accuracy->estimated_error = summary.accuracy->tolerance;
  return {model.scoring(), model.outputs(), Options(model.options()).Set("lambda", lambda),
          summary};
}

Model WithColumns(const Model& model, std::span<const std::string> names,
                  std::span<const double> means) {
  RequireSameMeaning(model.scoring().encoding, {}, nullptr);
  if (names.size() != means.size()) throw DataError("there must be one mean for each column");
  Encoding table{.kind = Encoding::Kind::kTable, .spelling = {{"header", true}}};
  for (const FeatureId feature : model.Features()) {
    if (feature - 1 >= names.size() || !IsValidEntry(0, means[feature - 1]) ||
        !IsUtf8(names[feature - 1]))
      throw DataError("feature " + std::to_string(feature) + " lacks a name or a finite mean");
    table.features.push_back(
        {.id = feature, .column = static_cast<std::int32_t>(table.columns.size())});
    table.columns.push_back({.name = names[feature - 1], .fill = means[feature - 1]});
  }
  Scoring scoring = model.scoring();
  scoring.encoding = std::make_shared<const Encoding>(std::move(table));
  return {std::move(scoring), model.outputs(), model.options(), model.summary(), model.selection()};
}

}  // namespace sparsel1
