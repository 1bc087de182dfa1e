#pragma once

#include <stop_token>

#include "sparsel1/dataset.h"
#include "sparsel1/model.h"
#include "sparsel1/options.h"
#include "sparsel1/summary.h"

namespace sparsel1 {

/// Minimises
///
///   (1/W) Σ_i v_i loss(y_i, b + o_i + w·x_i) + λ Σ_j p_j (α |s_j w_j| + (1 − α)/2 (s_j w_j)²),
///
/// as docs/options.md explains, from the weights of `start` if there is one.
///
/// Bad options or data throw. A limit, a stall or a stop request does not: the best model so far
/// comes back, and its summary says why. Only a stop before the solver has begun throws Cancelled.
/// Equal input, options and thread count give equal bits.
Model Fit(const Dataset& data, const Options& options = {}, const Observer& observer = {},
          const std::stop_token& stop = {}, const Model* start = nullptr);

}  // namespace sparsel1
