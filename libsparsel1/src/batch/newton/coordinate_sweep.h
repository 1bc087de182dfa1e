#pragma once

#include <vector>

#include "batch/newton/column_store.h"
#include "objective/row_sums.h"
#include "support/random.h"

namespace sparsel1 {

// One pass of coordinate descent on the quadratic model, in a new random order each time.
// A fixed order needs up to ten times the passes on text, whose columns share a common direction.
template <class Real>
class CoordinateSweep {
 public:
  CoordinateSweep(const ColumnStore<Real>& columns, const Penalty& penalty, std::uint32_t seed)
      : columns_(columns), penalty_(penalty), random_(seed) {}

  void SetCoordinates(std::vector<Index> coordinates);
  [[nodiscard]] bool empty() const { return coordinates_.empty(); }

  // Updates the weights and the slopes. An intercept follows each move as if the column were
  // centred; its total change is returned, and is in the weights but not in the slopes.
  double Run(Vector& weights, RowState<Real>* states);
  [[nodiscard]] double work() const { return work_; }

 private:
  // Neighbours in `coordinates_` that are visited together, because that suits the cache.
  struct Group {
    Index begin;
    Index end;
  };

  const ColumnStore<Real>& columns_;
  const Penalty& penalty_;
  Random random_;
  std::vector<Index> coordinates_;
  std::vector<Group> groups_;
  double work_ = 0;
};

}  // namespace sparsel1
