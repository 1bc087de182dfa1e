#include <string>

#include "data/row_matrix.h"
#include "sparsel1/error.h"

namespace sparsel1 {

void Matrix::ToCsr(std::span<std::int64_t> row_offsets, std::span<std::int64_t> features,
                   std::span<double> values) const {
  if (std::ssize(row_offsets) != num_rows() + 1 || std::ssize(features) != num_nonzeros() ||
      values.size() != features.size()) {
    throw DataError("the rows take " + std::to_string(num_rows() + 1) + " offsets, and " +
                    std::to_string(num_nonzeros()) + " features and values");
  }
  std::ranges::copy(storage_->offsets, row_offsets.begin());
  storage_->VisitValues([&](auto value) {
    for (std::int64_t k = 0; k < std::ssize(values); ++k) {
      features[k] = static_cast<std::int64_t>(storage_->FeatureOf(storage_->columns[k]));
      values[k] = value[k];
    }
  });
}

void Matrix::ToCsc(std::span<std::int64_t> features, std::span<std::int64_t> column_offsets,
                   std::span<std::int32_t> rows, std::span<double> values) const {
  const RowMatrix& matrix = *storage_;
  Buffer<std::int64_t> cursors(matrix.num_columns);
  for (const Index column : matrix.columns) ++cursors[column];
  const auto count = cursors.size() - std::ranges::count(cursors, 0);
  if (std::ssize(features) != count || column_offsets.size() != features.size() + 1 ||
      std::ssize(rows) != num_nonzeros() || values.size() != rows.size()) {
    throw DataError("the columns take " + std::to_string(count) +
                    " features, one more offset, and " + std::to_string(num_nonzeros()) +
                    " rows and values");
  }
  column_offsets[0] = 0;
  for (Index column = 0, k = 0; column < matrix.num_columns; ++column) {
    if (cursors[column] == 0) continue;
    features[k] = static_cast<std::int64_t>(matrix.FeatureOf(column));
    column_offsets[k + 1] = column_offsets[k] + std::exchange(cursors[column], column_offsets[k]);
    ++k;
  }
  matrix.VisitValues([&](auto value) {
    for (Index row = 0; row < matrix.num_rows(); ++row) {
      for (std::int64_t k = matrix.offsets[row]; k < matrix.offsets[row + 1]; ++k) {
        const std::int64_t position = cursors[matrix.columns[k]]++;
        rows[position] = row;
        values[position] = value[k];
      }
    }
  });
}

}  // namespace sparsel1
