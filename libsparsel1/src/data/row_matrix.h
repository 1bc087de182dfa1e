#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "data/row_block.h"
#include "sparsel1/encoding.h"
#include "support/buffer.h"
#include "support/thread_team.h"

namespace sparsel1 {

// A row or a column. Positions among the non-zeros are 64-bit.
using Index = std::int32_t;
inline constexpr std::int64_t kMaxIndex = std::numeric_limits<Index>::max() - 1;

// Stands in for an array whose values are all equal.
struct ConstantValues {
  double value = 1;

  double operator[](std::int64_t /*position*/) const { return value; }
};

// Compressed sparse rows, with values in the smallest form that holds them exactly.
struct RowMatrix {
  Buffer<std::int64_t> offsets{1};
  Buffer<Index> columns;
  std::variant<ConstantValues, Buffer<float>, Buffer<double>> values;
  Index num_columns = 0;
  // Each column's feature, ascending. Empty if a column is its own feature's number.
  std::vector<FeatureId> features;
  double max_magnitude = 0;
  SharedEncoding encoding;

  static RowMatrix Empty(std::int64_t num_rows) {
    RowMatrix matrix;
    matrix.offsets.Extend(num_rows);
    return matrix;
  }

  [[nodiscard]] std::int64_t num_rows() const { return offsets.size() - 1; }
  [[nodiscard]] std::int64_t num_nonzeros() const { return offsets[num_rows()]; }
  [[nodiscard]] std::int64_t RowLength(std::int64_t row) const {
    return offsets[row + 1] - offsets[row];
  }
  [[nodiscard]] FeatureId FeatureOf(Index column) const {
    return features.empty() ? static_cast<FeatureId>(column) : features[column];
  }
  [[nodiscard]] std::optional<Index> ColumnOf(FeatureId feature) const;

  // For each column, 1 if it has a non-zero, and otherwise 0.
  [[nodiscard]] Buffer<char> MarkUsedColumns() const;

  // Calls visitor(values), where values[k] is the k-th non-zero.
  template <class Visitor>
  void VisitValues(Visitor visitor) const {
    std::visit(
        [&]<class Stored>(const Stored& stored) {
          if constexpr (std::is_same_v<Stored, ConstantValues>) {
            visitor(stored);
          } else {
            visitor(stored.data());
          }
        },
        values);
  }

  // The `part`-th of `num_parts` runs of rows that take about equal work.
  [[nodiscard]] Range RowShare(int part, int num_parts) const;
  // How many parts to use if each needs an array over the columns, which must not outweigh it.
  [[nodiscard]] int PartsWithColumnArrays(const ThreadTeam& team) const;
  // margins[i − rows.begin] = intercept + Σ_j weights[j] x_ij
  void Multiply(Range rows, const double* weights, double intercept, double* margins) const;
  void CopyRow(std::int64_t row, RowBlock& block) const;
  [[nodiscard]] RowMatrix SelectRows(std::span<const std::int64_t> rows) const;
  // A copy in which column kept[k] has become column k, and the others are gone.
  [[nodiscard]] RowMatrix SelectColumns(std::span<const Index> kept, ThreadTeam& team) const;
  // The same, given PositionsPlusOne of the `num_kept` columns.
  [[nodiscard]] RowMatrix MoveColumns(const Buffer<Index>& positions, Index num_kept,
                                      ThreadTeam& team) const;
};

// For each of `num_columns` columns, 1 + its position in `kept`, or 0.
Buffer<Index> PositionsPlusOne(std::span<const Index> kept, Index num_columns);

}  // namespace sparsel1
