#pragma once

#include <functional>

#include "table/levels.h"

namespace sparsel1 {

// Takes in a table's cells as the plan says. It may be called again with a revised plan.
using TakeCells = std::function<std::vector<CellPart>(const TablePlan&)>;

struct TableSource {
  TableHead head;
  TakeCells all_rows;
  TakeCells first_rows{};            // If given, it spares most revisions a second pass over all.
  std::function<void()> on_taken{};  // The text is no longer needed.
  const TermIndex* known_terms = nullptr;  // Those of the settings' encoding, if at hand.
};

// Turns a table of any format into features, as docs/tables.md describes.
Dataset ReadTable(const TableSource& source, const ReadSettings& settings);

}  // namespace sparsel1
