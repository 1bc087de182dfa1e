#pragma once

#include "online/learner_state.h"
#include "online/settings.h"

namespace sparsel1 {

// The number of features at which the next sweep is due: twice what the last one could keep.
std::int64_t SweepSize(const LearnerState& state, const OnlineSettings& settings);

// Features with a non-zero weight all stay. One whose weight is zero is idle: it goes if it holds
// no other state, and otherwise the `max_idle_features` with the most evidence stay.
void Sweep(LearnerState& state, const OnlineSettings& settings);

}  // namespace sparsel1
