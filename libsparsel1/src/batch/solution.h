#pragma once

#include "objective/row_sums.h"
#include "sparsel1/summary.h"

namespace sparsel1 {

// What a batch solver returns.
struct Solution {
  Vector weights{};
  double objective = 0;
  Termination termination = Termination::kConverged;
  double estimated_error = 0;
};

}  // namespace sparsel1
