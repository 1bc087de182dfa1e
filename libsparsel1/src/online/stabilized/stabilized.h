#pragma once

#include "model/monitor.h"
#include "sparsel1/dataset.h"
#include "sparsel1/model.h"

namespace sparsel1 {

// Stabilized truncated SGD, after Ma and Zheng, "Stabilized Sparse Online Learning for Sparse
// Data". docs/online.md says which parts are theirs and which are reconstructed.
Model FitStabilized(const Dataset& data, const Options& options, const Model* start,
                    Monitor& monitor);

}  // namespace sparsel1
