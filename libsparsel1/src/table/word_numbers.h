#pragma once

#include "table/table_plan.h"

namespace sparsel1 {

// Writes values[word] for each word of a column of numbers or dates: NaN if it is missing.
// Throws DataError at the first that is neither, or if the column's spelling is ambiguous.
void ReadWordNumbers(TablePlan& plan, std::size_t column, const Cells& cells,
                     const ReadSettings& settings, std::vector<double>& values);

}  // namespace sparsel1
