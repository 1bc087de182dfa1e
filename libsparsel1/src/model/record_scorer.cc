#include "sparsel1/record_scorer.h"

#include "data/matrix_builder.h"
#include "io/tokens.h"
#include "model/scorer.h"
#include "support/hash.h"
#include "support/unicode.h"
#include "table/table_reader.h"

namespace sparsel1 {
namespace {

constexpr const char* kName = "the record";

Model WithUsedEncoding(const Model& model) {
  Scoring scoring = model.scoring();
  scoring.encoding = model.UsedEncoding();
  return {std::move(scoring), model.outputs()};
}

}  // namespace

RecordScorer::RecordScorer(const Model& model) : model_(WithUsedEncoding(model)) {
  const SharedEncoding& encoding = model_.scoring().encoding;
  if (KindOf(encoding) == Encoding::Kind::kTable)
    terms_ = std::make_shared<const TermIndex>(*encoding);
}

Dataset RecordScorer::EncodeCells(std::span<const NamedValue> record) const {
  TableSource source{.head = {}, .all_rows = {}, .known_terms = terms_.get()};
  for (const NamedValue& field : record) source.head.names.emplace_back(Trim(field.name));
  source.all_rows = [&](const TablePlan& plan) {
    std::vector<CellPart> parts;
    CellPart& cells = parts.emplace_back(plan.columns);
    cells.BeginRow(0);
    for (std::size_t field = 0; field < record.size(); ++field) {
      if (plan.column_of_field[field] >= 0)
        cells.Add(plan.column_of_field[field], Trim(record[field].value));
    }
    cells.EndRow();
    return parts;
  };
  return ReadTable(source, {.name = kName,
                            .threads = 1,
                            .purpose = Purpose::kPredicting,
                            .encoding = model_.scoring().encoding});
}

Dataset RecordScorer::EncodeFeatures(std::span<const NamedValue> record) const {
  const SharedEncoding& encoding = model_.scoring().encoding;
  RowMatrix matrix = CollectRows(1, [&](std::int64_t /*row*/, RowBlock& block) {
    for (const auto& [name, value] : record) {
      const std::string pair = name + "=" + value;
      const bool is_named = KindOf(encoding) == Encoding::Kind::kNames;
      const FeatureId feature = is_named ? HashName(name) : ParseFeature(pair, name);
      if (const NamedFeature* known = is_named ? encoding->Find(feature) : nullptr)
        CheckSameName(known->term, name);
      block.Add(feature, ParseValue(pair, Trim(value)));
    }
  });
  matrix.encoding = encoding;
  return Dataset(Matrix(std::move(matrix)));
}

Dataset RecordScorer::Encode(std::span<const NamedValue> record) const {
  return terms_ ? EncodeCells(record) : EncodeFeatures(record);
}

std::vector<double> RecordScorer::Predict(std::span<const NamedValue> record,
                                          Prediction kind) const {
  return model_.Predict(Encode(record), kind, /*threads=*/1);
}

std::vector<Contribution> RecordScorer::Explain(std::span<const NamedValue> record,
                                                std::size_t output) const {
  const Dataset data = Encode(record);
  RowBlock row;
  data.features().storage().CopyRow(0, row);
  const Scoring& scoring = model_.scoring();
  const double scale = scoring.normalize_rows ? RowNormalizer(std::ssize(row.entries())) : 1;
  std::vector<Contribution> terms = {{"(offset)", data.offset(0), 1}};
  for (const auto [feature, value] : row.entries()) {
    terms.push_back(
        {model_.FeatureName(feature), scale * value, WeightFor(model_, feature, output)});
  }
  std::erase_if(terms, [](const Contribution& term) { return term.product() == 0; });
  std::ranges::stable_sort(terms, std::greater(),
                           [](const Contribution& term) { return std::abs(term.product()); });
  return terms;
}

std::vector<NamedValue> RecordOfRow(const Dataset& data, std::int64_t row) {
  RowBlock block;
  data.features().storage().CopyRow(row, block);
  std::vector<NamedValue> record;
  for (const auto [feature, value] : block.entries())
    record.push_back({data.encoding() ? data.encoding()->Name(feature) : std::to_string(feature),
                      FormatNumber(value)});
  return record;
}

}  // namespace sparsel1
