#pragma once

#include "table/table_reader.h"

namespace sparsel1 {

// Fills the table with the first rows or, given a dataset of the same source, with that one's.
void CopyRawCells(const TableSource& source, const Dataset* data, RawTable& table,
                  ThreadTeam& team);

}  // namespace sparsel1
