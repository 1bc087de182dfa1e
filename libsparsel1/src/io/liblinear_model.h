#pragma once

#include "sparsel1/model.h"

namespace sparsel1 {

bool IsLiblinearModel(std::string_view text);
// Throws DataError, starting with `name` and the line.
Model ParseLiblinearModel(std::string_view text, const std::string& name);

}  // namespace sparsel1
