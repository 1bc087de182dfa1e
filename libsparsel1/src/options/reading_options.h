#pragma once

#include "sparsel1/options.h"

namespace sparsel1 {

// The option table's rows for kReadJob.
std::vector<OptionSpec> ReadingOptions();

}  // namespace sparsel1
