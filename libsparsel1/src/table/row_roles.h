#pragma once

#include "table/levels.h"

namespace sparsel1 {

// What the target, weight and offset columns say of each row.
struct RowRoles {
  std::vector<char> is_kept;  // For every row of the file. The rest are for those that are.
  Labels labels;
  std::vector<double> weights;
  std::vector<double> offsets;
  Origin origin;
};

// `values` has the numbers that those columns' words stand for, and for a target that has `levels`
// its class's position.
RowRoles ReadRowRoles(const TablePlan& plan, const Cells& cells, const std::vector<double>& values,
                      const std::vector<Levels>& levels, const ReadSettings& settings);

}  // namespace sparsel1
