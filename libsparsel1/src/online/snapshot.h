#pragma once

#include "online/ensemble.h"

namespace sparsel1 {

// The learners' model. `origin` names the latest data.
Model TakeSnapshot(const Ensemble& ensemble, const OnlineSettings& settings, const Options& options,
                   Termination termination, const std::string& origin);

}  // namespace sparsel1
