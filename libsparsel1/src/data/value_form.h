#pragma once

#include <algorithm>
#include <cmath>

#include "data/row_matrix.h"

namespace sparsel1 {

inline bool FitsFloat(double value) {
  return std::abs(value) <= std::numeric_limits<float>::max() && static_cast<float>(value) == value;
}

// What one look at a caller's values shows. Zeros count for nothing but `num_zeros`.
struct ValueForm {
  std::int64_t num_zeros = 0;
  std::int64_t num_invalid = 0;
  bool fits_floats = true;
  std::int64_t num_unlike_first = 0;
  double first = 1;
  double max_magnitude = 0;

  template <class Real>
  explicit ValueForm(std::span<const Real> values) {
    const auto nonzero = std::ranges::find_if(values, [](Real value) { return value != 0; });
    if (nonzero != values.end()) first = *nonzero;
    ValueForm own = *this;  // A local, which the loop can keep in registers.
    for (const double value : values) {
      own.num_zeros += static_cast<int>(value == 0);
      own.num_invalid += static_cast<int>(!(std::abs(value) <= kMaxMagnitude));
      own.num_unlike_first += static_cast<int>(value != own.first);
      own.max_magnitude = std::max(own.max_magnitude, std::abs(value));
    }
    *this = own;
    fits_floats = std::ranges::all_of(values, FitsFloat);
  }

  // Gives the matrix room for its non-zeros, and calls fill(store), where store(k, value) sets one.
  template <class Fill>
  void Store(RowMatrix& matrix, Fill fill) const {
    matrix.max_magnitude = max_magnitude;
    const auto as = [&]<class Real>(Real /*kind*/) {
      Real* out = matrix.values.emplace<Buffer<Real>>(matrix.columns.size()).data();
      fill([out](std::int64_t k, double value) { out[k] = static_cast<Real>(value); });
    };
    if (num_unlike_first > num_zeros) return fits_floats ? as(float{}) : as(double{});
    matrix.values = ConstantValues{first};
    fill([](std::int64_t /*k*/, double /*value*/) {});
  }
};

}  // namespace sparsel1
