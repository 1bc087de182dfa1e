#pragma once

#include "data/row_block.h"
#include "data/row_matrix.h"

namespace sparsel1 {

// Collects blocks into a matrix, widening its storage only when a value or a feature demands it.
class MatrixBuilder {
 public:
  MatrixBuilder() = default;
  // From finished rows whose columns are their features, of which this is the greatest.
  MatrixBuilder(RowMatrix rows, Index last_feature)
      : matrix_(std::move(rows)), last_feature_(last_feature) {}

  void Append(const RowBlock& block);
  [[nodiscard]] std::int64_t num_rows() const { return matrix_.num_rows(); }
  // The caller may know that about so many features are in use, and so worth a column each.
  RowMatrix Finish(std::int64_t num_features = 0) &&;

 private:
  void AppendValues(std::span<const Entry> entries);
  void AppendFeatures(std::span<const Entry> entries);
  void RenumberColumns();
  void RenumberByTable();

  RowMatrix matrix_;                    // Until Finish, its columns are features' low 32 bits.
  Buffer<std::uint32_t> feature_tops_;  // Their high 32 bits, once any is non-zero.
  FeatureId last_feature_ = 0;
};

// add_row(row, block) adds each of the row's entries to the block.
template <class AddRow>
RowMatrix CollectRows(std::int64_t num_rows, AddRow add_row) {
  constexpr std::int64_t kBlockSize = 1 << 14;
  MatrixBuilder builder;
  RowBlock block;
  for (std::int64_t row = 0; row < num_rows; ++row) {
    add_row(row, block);
    block.EndRow();
    if (std::ssize(block.entries()) + block.num_rows() >= kBlockSize || row + 1 == num_rows) {
      builder.Append(block);
      block.Clear();
    }
  }
  return std::move(builder).Finish();
}

}  // namespace sparsel1
