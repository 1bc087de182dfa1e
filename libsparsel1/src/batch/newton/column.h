#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "data/row_matrix.h"
#include "simd/kernels.h"

namespace sparsel1 {

// A run of one column's entries, in order of row.
template <class Real>
struct Column {
  const Index* rows = nullptr;   // Null if they are first_row, first_row + 1, ...
  const Real* values = nullptr;  // Null if they all equal `constant`.
  Index size = 0;
  Index first_row = 0;
  double constant = 1;

  [[nodiscard]] Column Slice(Index begin, Index end) const {
    return {rows != nullptr ? rows + begin : nullptr, values != nullptr ? values + begin : nullptr,
            end - begin, first_row + begin, constant};
  }

  // The number of entries before this row. The search gallops, so a small answer comes cheap.
  [[nodiscard]] Index CountBefore(std::int64_t row) const {
    if (rows == nullptr)
      return static_cast<Index>(std::clamp<std::int64_t>(row - first_row, 0, size));
    std::int64_t low = 0;
    std::int64_t high = 16;
    for (; high < size && rows[high] < row; high *= 2) low = high;
    return static_cast<Index>(
        std::lower_bound(rows + low, rows + std::min<std::int64_t>(high, size), row) - rows);
  }

  // Calls task(row, value) with accessors by position, so that each layout gets its own loop.
  // The entry's true value is value(k) · scale().
  template <class Task>
  auto Visit(Task task) const {  // NOLINT(modernize-use-nodiscard): a task may return nothing.
    const auto listed = [list = rows](std::int64_t k) -> std::int64_t { return list[k]; };
    const auto counted = [first = first_row](std::int64_t k) { return first + k; };
    const auto stored = [list = values](std::int64_t k) { return list[k]; };
    const auto one = [](std::int64_t /*k*/) { return Real{1}; };
    if (rows != nullptr) return values != nullptr ? task(listed, stored) : task(listed, one);
    return values != nullptr ? task(counted, stored) : task(counted, one);
  }
  [[nodiscard]] double scale() const { return values != nullptr ? 1.0 : constant; }
};

// Side by side, so that one load fetches both.
template <class Real>
struct RowState {
  Real slope;
  Real curvature;
};

template <class Real>
[[gnu::always_inline]] inline ColumnSums SumColumn(const Column<Real>& column,
                                                   const RowState<Real>* states) {
  if (column.rows == nullptr && column.values != nullptr) {
    const Real* first = &states[column.first_row].slope;
    if constexpr (std::is_same_v<Real, float>) {
      return FastestKernels().sum_floats(column.values, first, column.size);
    } else {
      return FastestKernels().sum_doubles(column.values, first, column.size);
    }
  }
  constexpr std::int64_t kRunLength = 2048;  // Short enough for sums in float.
  using Pair [[gnu::vector_size(2 * sizeof(Real))]] = Real;
  const auto load = [states](std::int64_t row) {
    Pair pair;
    std::memcpy(&pair, states + row, sizeof pair);
    return pair;
  };
  const ColumnSums sums = column.Visit([&](auto row, auto value) {
    ColumnSums total;
    for (std::int64_t k = 0; k < column.size;) {
      const std::int64_t end = std::min<std::int64_t>(k + kRunLength, column.size);
      Pair linear = {};
      Pair squared = {};
      for (; k + 4 <= end; k += 4) {
        const Pair a = load(row(k)) * value(k);
        const Pair b = load(row(k + 1)) * value(k + 1);
        const Pair c = load(row(k + 2)) * value(k + 2);
        const Pair d = load(row(k + 3)) * value(k + 3);
        linear += (a + b) + (c + d);
        squared += (a * value(k) + b * value(k + 1)) + (c * value(k + 2) + d * value(k + 3));
      }
      for (; k < end; ++k) {
        const Pair a = load(row(k)) * value(k);
        linear += a;
        squared += a * value(k);
      }
      total += {linear[0], linear[1], squared[1]};
    }
    return total;
  });
  const double scale = column.scale();
  return {sums.gradient * scale, sums.coupling * scale, sums.curvature * scale * scale};
}

// What a change of the column's weight does to the slopes under the quadratic model.
template <class Real>
[[gnu::always_inline]] inline void AddToSlopes(const Column<Real>& column, double change,
                                               RowState<Real>* states) {
  const auto factor = static_cast<Real>(change * column.scale());
  column.Visit([&](auto row, auto value) {
    const std::int64_t size = column.size;
#pragma GCC unroll 4
    for (std::int64_t k = 0; k < size; ++k) {
      RowState<Real>& state = states[row(k)];
      state.slope += factor * value(k) * state.curvature;
    }
  });
}

// What it does to the margins.
template <class Real, class Margin>
void AddToMargins(const Column<Real>& column, double change, Margin* margins) {
  const auto factor = static_cast<Margin>(change * column.scale());
  column.Visit([&](auto row, auto value) {
    const std::int64_t size = column.size;
#pragma GCC unroll 4
    for (std::int64_t k = 0; k < size; ++k) margins[row(k)] += factor * value(k);
  });
}

}  // namespace sparsel1
