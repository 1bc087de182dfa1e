#pragma once

#include "table/levels.h"

namespace sparsel1 {

// Flags the columns that name their row and do not describe it, with a warning. Those whose name
// says so too are left out: in a sorted file, a row's number gives its class away.
void FlagIdentifiers(TablePlan& plan, const Cells& cells, const std::vector<Levels>& levels,
                     const ReadSettings& settings);

}  // namespace sparsel1
