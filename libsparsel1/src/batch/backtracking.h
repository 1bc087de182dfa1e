#pragma once

#include <optional>

#include "batch/point.h"

namespace sparsel1 {

struct Trial {
  Vector weights;
  double predicted_change;  // Of the objective, to first order.
};

struct Backtracking {
  std::optional<Point> accepted;
  int num_passes = 0;
};

// Armijo's search: the first of the steps 1, 1/2, 1/4 ... whose trial lowers `objective` by a share
// of what was predicted. Once one has failed, several share a pass if that suits the rows.
Backtracking Backtrack(const std::function<Trial(double step)>& trial_at, int max_trials,
                       double objective, const RowSums& rows, const Penalty& penalty,
                       Derivatives wanted);

}  // namespace sparsel1
