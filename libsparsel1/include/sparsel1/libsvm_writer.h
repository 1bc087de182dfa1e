#pragma once

#include <ostream>

#include "sparsel1/model.h"

namespace sparsel1 {

/// Writes the data as LIBSVM text with only the features that the model uses. They keep their
/// indices, or with `renumber`, or if they have names, become 1, 2, ... in the order of
/// Model::ListedFeatures.
void WriteSelected(const Dataset& data, const Model& model, bool renumber, std::ostream& out);

}  // namespace sparsel1
