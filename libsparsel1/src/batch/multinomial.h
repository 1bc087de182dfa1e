#pragma once

#include <deque>

#include "batch/output_solver.h"

namespace sparsel1 {

// With the other classes held still, one class's multinomial loss is a logistic loss with offsets.
// This improves each class in turn, with momentum between rounds, and updates `weights`.
// The solution's own weights are empty.
Solution SolveMultinomial(std::deque<OutputSolver>& classes, std::vector<Vector>& weights,
                          const Design& design, const Penalty& penalty, double tolerance,
                          ThreadTeam& team, Monitor& monitor);

}  // namespace sparsel1
