#pragma once

#include <vector>

#include "batch/convergence.h"

namespace sparsel1 {

struct WorkingSet {
  std::vector<Index> coordinates;  // Ascending.
  double gain_left_out = 0;        // What the violators that did not fit in could gain.
};

// How soon an engine's working set grows, and how long it is kept.
struct Pace {
  double least_room = 1000;  // For new coordinates,
  double growth = 3;         // or so many for each non-zero.
  double work_per_survey = 4;
};

// The intercept and the non-zeros, and the zeros that violate optimality most, or whose
// gradient is at least the share `nearly` of doing so.
WorkingSet ChooseWorkingSet(const Vector& weights, const Survey& survey, const Penalty& penalty,
                            const Pace& pace, double nearly = 0.95);

}  // namespace sparsel1
