#pragma once

#include "table/table_plan.h"

namespace sparsel1 {

// What a column's cells are, as counts of cells. Texts and declared categories are not counted.
struct CellCounts {
  std::int64_t numbers = 0;
  std::int64_t dates = 0;
  std::int64_t others = 0;  // Not missing either.
  MarkEvidence evidence{};

  [[nodiscard]] bool has_words() const { return dates + others > 0; }
};

std::vector<CellCounts> CountCells(const TablePlan& plan, const Cells& cells, ThreadTeam& team);

// Learns decimal marks, and which columns mix numbers with words. Returns whether the plan has
// changed so that the cells have to be taken in again.
bool RevisePlan(TablePlan& plan, const Cells& cells, const std::vector<CellCounts>& counts,
                const ReadSettings& settings);

// Gives a type to each column that has none, and finds the target.
void SettleTypes(TablePlan& plan, const Cells& cells, const std::vector<CellCounts>& counts,
                 const ReadSettings& settings);

}  // namespace sparsel1
