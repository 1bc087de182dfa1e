#pragma once

#include <span>

#include "data/row_block.h"
#include "online/learner_state.h"
#include "online/settings.h"

namespace sparsel1 {

struct Example {
  double target;
  double weight;
  double offset;
};

// Takes one step for each row, at the cost of its non-zeros, and adds each loss before its step to
// `losses`. Returns how many rows it took: all, unless the next one's margin has overflowed.
std::int64_t LearnRows(const RowBlock& rows, std::span<const Example> examples,
                       const OnlineSettings& settings, LearnerState& state, RunningMean& losses);

// The intercept that goes with the weights. For adaptive regression it includes the mean label.
double InterceptOf(const LearnerState& state, const OnlineSettings& settings);

}  // namespace sparsel1
