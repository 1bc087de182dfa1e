#pragma once

#include <array>
#include <vector>

#include "data/row_matrix.h"
#include "objective/penalty.h"
#include "objective/row_loss.h"

namespace sparsel1 {

// How hard the rows can pull at a column. Floats halve the memory that the pass hops around in.
struct Tally {
  std::array<float, 2> pull;  // The positive and the negative terms of Σ −y v x, over some unit.
  Index count;

  static double UnitFor(double summed_l1) {
    return summed_l1 > 0 ? std::clamp(summed_l1, 1e-200, 1e200) : 1;
  }

  void operator+=(const Tally& other) {
    pull = {pull[0] + other.pull[0], pull[1] + other.pull[1]};
    count = static_cast<Index>(std::min(std::int64_t{count} + other.count, kMaxIndex));
  }
  [[nodiscard]] double mass() const { return double{pull[0]} + pull[1]; }
  // Allows for the rounding of the floats. See Screen.
  [[nodiscard]] bool CanReach(double units, bool has_fixed_signs) const {
    const double rounding = (count + 2.0) * std::numeric_limits<float>::epsilon();
    return (has_fixed_signs ? std::max(pull[0], pull[1]) : mass()) >= (1 - rounding) * units;
  }
};

Buffer<Tally> TallyRows(const RowMatrix& matrix, const RowLoss& loss, Range rows, double unit,
                        const ThreadTeam& team);

// The columns that can have a non-zero weight, the most frequent first.
struct Candidates {
  std::vector<Index> columns;
  // counts[part][k]: how many non-zeros columns[k] has in RowShare(part, counts.size()).
  std::vector<Buffer<Index>> counts;
  // The largest Σ_i v_i |x_ij|.
  double max_mass = 0;
  bool are_all_that_occur = true;
};

// With slopes of at most v, a column's summed gradient is at most Σ v |x|. If that is below
// `summed_l1`, the column stays at zero for good. If each slope also has the sign of −y, only the
// larger of the positive and the negative terms' sums counts.
// That is tried only on columns with the usual penalty, since a standardised one's varies by fold.
Candidates Screen(const RowMatrix& matrix, const RowLoss& loss, const Penalty& penalty,
                  double summed_l1, bool has_fixed_signs, ThreadTeam& team);

}  // namespace sparsel1
