#include "table/raw_cells.h"

#include <numeric>

namespace sparsel1 {

void CopyRawCells(const TableSource& source, const Dataset* data, RawTable& table,
                  ThreadTeam& team) {
  table.names = source.head.names;
  const std::size_t width = table.names.size();
  TablePlan plan;
  plan.columns.assign(
      width, {.column = {.name = "", .type = ColumnType::kCategory}, .keeps_spellings = true});
  plan.column_of_field.resize(width);
  std::ranges::iota(plan.column_of_field, 0);
  const Cells cells(
      data == nullptr && source.first_rows ? source.first_rows(plan) : source.all_rows(plan), width,
      team);
  const std::int64_t count = data != nullptr ? data->num_rows() : table.max_rows;
  std::vector<std::string_view> row(width);
  std::int64_t num_taken = 0;
  const auto on_word = [&](Index word) { row[cells.words[word].column] = cells.words[word].text; };
  const auto on_row = [&](std::int64_t line) {
    if (num_taken < count && (data == nullptr || data->origin().Line(num_taken) == line)) {
      for (const std::string_view cell : row) table.ends.push_back((table.text += cell).size());
      ++num_taken;
    }
    std::ranges::fill(row, "");
  };
  for (const Cells::Block& block : cells.blocks)
    Cells::Visit(block, [](Index, double) {}, on_word, on_row);
}

}  // namespace sparsel1
