#pragma once

#include <span>

#include "batch/engine.h"
#include "batch/solution.h"
#include "model/monitor.h"

namespace sparsel1 {

// What one solve leaves to the next, which starts nearby.
struct Handover {
  std::optional<double> objective;  // At the start, if the first engine is there already.
  std::optional<Survey> survey;  // The last one, which is good enough to pick a first working set.
  double survey_work = 0;
  double nearly = 0.95;  // For ChooseWorkingSet, on that survey.
};

// Surveys all coordinates, lets an engine improve the promising ones, and repeats.
// `work_per_pass` is the cost of visiting all the data once.
Solution SolveOnWorkingSets(std::span<Engine* const> engines, Vector& latest,
                            const Penalty& penalty, double tolerance, double work_per_pass,
                            Handover& handover, Monitor& monitor);

}  // namespace sparsel1
