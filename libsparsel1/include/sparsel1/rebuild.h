#pragma once

// For a front end that keeps weights in its own form, as R does, and has to write a model's file.

#include <span>
#include <string>
#include <vector>

#include "sparsel1/model.h"

namespace sparsel1 {

/// A model that is trained and scored as `like`, which has numbered features. Row k of `weights`
/// holds output k's, and its offset is that output's intercept. Throws DataError unless they agree.
Model WithWeights(const Model& like, std::vector<std::string> classes, const Dataset& weights);

/// Another converged step of the same path, whose error is known only to be within the tolerance.
Model WithPenalty(const Model& model, double lambda, double objective);

/// A model of a table, in which feature j is the column of numbers names[j − 1]. A missing number
/// becomes the column's mean.
Model WithColumns(const Model& model, std::span<const std::string> names,
                  std::span<const double> means);

}  // namespace sparsel1
