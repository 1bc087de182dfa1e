#include "data/row_matrix.h"

#include <algorithm>
#include <numeric>

namespace sparsel1 {

std::optional<Index> RowMatrix::ColumnOf(FeatureId feature) const {
  if (features.empty()) {
    if (std::cmp_greater_equal(feature, num_columns)) return std::nullopt;
    return static_cast<Index>(feature);
  }
  const auto found = std::ranges::lower_bound(features, feature);
  if (found == features.end() || *found != feature) return std::nullopt;
  return static_cast<Index>(found - features.begin());
}

Buffer<char> RowMatrix::MarkUsedColumns() const {
  Buffer<char> occurs(num_columns);
  for (const Index column : columns) occurs[column] = 1;
  return occurs;
}

Range RowMatrix::RowShare(int part, int num_parts) const {
  constexpr std::int64_t kWorkPerRow = 8;  // In non-zeros.
  const Range work = EvenShare(num_nonzeros() + kWorkPerRow * num_rows(), part, num_parts);
  const auto first_row_after = [&](std::int64_t done) {
    const auto comes_before = [&](const std::int64_t& offset) {
      return offset + kWorkPerRow * (&offset - offsets.data()) < done;
    };
    return std::ranges::partition_point(offsets, comes_before) - offsets.begin();
  };
  return {first_row_after(work.begin), first_row_after(work.end)};
}

int RowMatrix::PartsWithColumnArrays(const ThreadTeam& team) const {
  const std::int64_t work = num_nonzeros() + 8 * num_rows();
  return static_cast<int>(
      std::clamp<std::int64_t>(work / (2 * std::int64_t{num_columns} + 1), 1, team.PartsFor(work)));
}

void RowMatrix::Multiply(Range rows, const double* weights, double intercept,
                         double* margins) const {
  const Index* column = columns.data();
  VisitValues([&](auto value) {
    for (std::int64_t row = rows.begin; row < rows.end; ++row) {
      const std::int64_t end = offsets[row + 1];
      std::int64_t k = offsets[row];
      double even = 0;  // Two sums hide the adder's latency.
      double odd = 0;
      for (; k + 1 < end; k += 2) {
        even += weights[column[k]] * value[k];
        odd += weights[column[k + 1]] * value[k + 1];
      }
      if (k < end) even += weights[column[k]] * value[k];
      margins[row - rows.begin] = intercept + (even + odd);
    }
  });
}

void RowMatrix::CopyRow(std::int64_t row, RowBlock& block) const {
  VisitValues([&](auto value) {
    for (std::int64_t k = offsets[row]; k < offsets[row + 1]; ++k)
      block.Add(FeatureOf(columns[k]), value[k]);
  });
  block.EndRow();
}

RowMatrix RowMatrix::SelectRows(std::span<const std::int64_t> rows) const {
  RowMatrix copy;
  copy.num_columns = num_columns;
  copy.features = features;
  copy.encoding = encoding;
  copy.max_magnitude = max_magnitude;
  const auto copy_rows = [&](const auto& from, auto& to) {
    for (const std::int64_t row : rows)
      std::copy_n(from.data() + offsets[row], RowLength(row), to.Extend(RowLength(row)));
  };
  std::transform_inclusive_scan(rows.begin(), rows.end(), copy.offsets.Extend(std::ssize(rows)),
                                std::plus(), [&](std::int64_t row) { return RowLength(row); });
  copy_rows(columns, copy.columns);
  std::visit(
      [&]<class Stored>(const Stored& from) {
        if constexpr (std::is_same_v<Stored, ConstantValues>) {
          copy.values = from;
        } else {
          copy_rows(from, copy.values.emplace<Stored>());
        }
      },
      values);
  return copy;
}

RowMatrix RowMatrix::SelectColumns(std::span<const Index> kept, ThreadTeam& team) const {
  return MoveColumns(PositionsPlusOne(kept, num_columns), static_cast<Index>(kept.size()), team);
}

RowMatrix RowMatrix::MoveColumns(const Buffer<Index>& positions, Index num_kept,
                                 ThreadTeam& team) const {
  const int num_parts = team.PartsFor(num_nonzeros());
  RowMatrix copy;
  copy.num_columns = num_kept;
  copy.max_magnitude = max_magnitude;
  copy.offsets.Extend(num_rows());
  team.Run(num_parts, [&](int part) {
    const Range rows = RowShare(part, num_parts);
    for (std::int64_t row = rows.begin; row < rows.end; ++row) {
      copy.offsets[row + 1] =
          std::count_if(columns.data() + offsets[row], columns.data() + offsets[row + 1],
                        [&](Index column) { return positions[column] != 0; });
    }
  });
  std::partial_sum(copy.offsets.begin(), copy.offsets.end(), copy.offsets.begin());
  copy.columns.Extend(copy.num_nonzeros());
  std::visit(
      [&]<class Stored>(const Stored& from) {
        constexpr bool kConstant = std::is_same_v<Stored, ConstantValues>;
        Stored& to = copy.values.emplace<Stored>();
        if constexpr (kConstant) {
          to = from;
        } else {
          to.Extend(copy.num_nonzeros());
        }
        team.Run(num_parts, [&](int part) {
          const Range rows = RowShare(part, num_parts);
          const std::int64_t end = copy.offsets[rows.end];
          // Writing always and advancing sometimes avoids an unpredictable branch.
          for (std::int64_t k = offsets[rows.begin], out = copy.offsets[rows.begin]; out < end;
               ++k) {
            const Index position = positions[columns[k]];
            copy.columns[out] = position - 1;
            if constexpr (!kConstant) to[out] = from[k];
            out += position != 0 ? 1 : 0;
          }
        });
      },
      values);
  return copy;
}

Buffer<Index> PositionsPlusOne(std::span<const Index> kept, Index num_columns) {
  Buffer<Index> positions(num_columns);
  Index count = 0;
  for (const Index column : kept) positions[column] = ++count;
  return positions;
}

}  // namespace sparsel1
