#pragma once

#include "sparsel1/model.h"
#include "support/thread_team.h"

namespace sparsel1 {

enum class Measure { kLoss, kLogLoss, kAuc, kAccuracy, kSquaredError, kAbsoluteError };

bool IsDefined(Measure measure, const Scoring& scoring);

// A weighted mean over the rows of `labelled`, whose features are not used. `margins` are laid out
// as Model::Margins. AUC has no value if only one class occurs.
std::optional<double> MeasureMargins(Measure measure, const Scoring& scoring,
                                     const std::vector<double>& margins, const Dataset& labelled);

// The objective without its penalty.
double MeanLoss(const Model& model, const Dataset& data, ThreadTeam& team);

}  // namespace sparsel1
