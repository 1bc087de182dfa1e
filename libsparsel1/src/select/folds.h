#pragma once

#include "batch/task.h"

namespace sparsel1 {

// Each fold's rows, ascending: as `given` names them, or else drawn with the classes spread evenly.
// Throws unless there are two or more, and every class has weight outside each of them.
std::vector<std::vector<std::int64_t>> MakeFolds(const Task& task, const Labels* given);

}  // namespace sparsel1
