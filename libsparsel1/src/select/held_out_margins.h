#pragma once

#include "sparsel1/model.h"

namespace sparsel1 {

// Each batch model's margins on these rows, laid out as Model::Margins. Many models share each
// pass. `offsets` is empty, or has one for each of the rows.
std::vector<std::vector<double>> HeldOutMargins(const RowMatrix& matrix,
                                                std::span<const Model> models,
                                                std::span<const std::int64_t> rows,
                                                std::span<const double> offsets);

}  // namespace sparsel1
