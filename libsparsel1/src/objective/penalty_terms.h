#pragma once

#include "objective/penalty.h"
#include "objective/row_loss.h"
#include "sparsel1/options.h"

namespace sparsel1 {

// Gives each column's standard deviation.
using DeviationSource = std::function<std::vector<double>()>;

// The penalty that the options describe, at λ = 1, on the intercept and all of the matrix's
// columns.
Penalty MakePenalty(const RowMatrix& matrix, const RowLoss& loss, const Options& options,
                    const DeviationSource& find_deviations);

}  // namespace sparsel1
