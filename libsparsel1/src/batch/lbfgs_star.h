#pragma once

#include "batch/solution.h"
#include "model/monitor.h"
#include "objective/penalty.h"

namespace sparsel1 {

// LBFGS*: Algorithm 1 of Raff et al., "Simpler Methods Work Better for L1 Penalized Logistic Models
// and Large Datasets". Plain L-BFGS on the minimum-norm subgradient, with features pruned as
// progress slows. docs/solvers.md lists where this departs from the paper's text.
Solution SolveLbfgsStar(const RowSums& rows, Vector& latest, const Penalty& penalty,
                        double tolerance, std::int64_t history_size, Monitor& monitor);

}  // namespace sparsel1
