#include "sparsel1/libsvm_writer.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <cmath>

#include "model/scorer.h"
#include "sparsel1/error.h"
#include "sparsel1/text.h"
#include "support/hash.h"

namespace sparsel1 {
namespace {

// Each column's index in the output plus 1, or 0 if it is left out.
Buffer<FeatureId> NewIndices(const RowMatrix& matrix, const Model& model, bool renumber) {
  const int hash_bits = model.scoring().hash_bits;
  if (renumber && hash_bits > 0)
    throw OptionError("the model's features are hashed, so they cannot be renumbered");
  tsl::robin_map<FeatureId, FeatureId, FeatureHash> numbers;
  for (const FeatureId feature : model.ListedFeatures())
    numbers.emplace(feature, numbers.size() + 1);
  Buffer<FeatureId> indices(matrix.num_columns);
  for (Index column = 0; column < matrix.num_columns; ++column) {
    const FeatureId feature = matrix.FeatureOf(column);
    const auto found = numbers.find(hash_bits > 0 ? HashFeature(feature, hash_bits) : feature);
    if (found != numbers.end()) indices[column] = 1 + (renumber ? found->second : feature);
  }
  return indices;
}

}  // namespace

void WriteSelected(const Dataset& data, const Model& model, bool renumber, std::ostream& out) {
  const RowMatrix& matrix = data.features().storage();
  Scorer::RequireFit(model, matrix);
  const Buffer<FeatureId> indices =
      NewIndices(matrix, model, renumber || KindOf(matrix.encoding) != Encoding::Kind::kIndices);
  RowBlock kept;
  const std::span<const double> labels = data.labels().values();
  std::string line;
  for (std::int64_t row = 0; row < data.num_rows(); ++row) {
    line = labels.empty() || std::isnan(labels[row]) ? "" : data.labels().Name(labels[row]);
    std::ranges::replace_if(
        line, [](char c) { return std::string_view(" \t\r\n:,;#").contains(c); }, '_');
    if (data.weight(row) != 1) line += " cost:" + FormatNumber(data.weight(row));
    if (data.offset(row) != 0) line += " offset:" + FormatNumber(data.offset(row));
    matrix.VisitValues([&](auto value) {
      for (std::int64_t k = matrix.offsets[row]; k < matrix.offsets[row + 1]; ++k) {
        const FeatureId index = indices[matrix.columns[k]];
        if (index > 0) kept.Add(index - 1, value[k]);
      }
    });
    kept.EndRow();
    for (const auto [index, value] : kept.entries())
      (((line += ' ') += std::to_string(index)) += ':') += FormatNumber(value);
    kept.Clear();
    out << (line.empty() ? "1:0" : line) << '\n';  // A blank line would not be a row.
  }
}

}  // namespace sparsel1
