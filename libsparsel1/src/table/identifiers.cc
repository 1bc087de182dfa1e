#include "table/identifiers.h"

#include <array>

#include "sparsel1/text.h"
#include "support/unicode.h"

namespace sparsel1 {
namespace {

constexpr std::int64_t kEnoughRows = 20;

bool HasIdentifiersName(const ColumnPlan& plan) {
  constexpr std::array kNames = {"id", "index", "row", "rownames", "uuid", "unnamed: 0", "#"};
  const std::string& name = plan.column.name;
  const std::string key = FoldCase(name);
  const bool is_camel_case = (name.ends_with("Id") || name.ends_with("ID")) && name.size() > 2 &&
                             name[name.size() - 3] >= 'a' && name[name.size() - 3] <= 'z';
  return plan.is_row_name || is_camel_case || std::ranges::find(kNames, key) != kNames.end() ||
         key.ends_with("_id") || key.ends_with(" id") || key.ends_with(".id");
}

// Keeps the candidates whose cells in these blocks are distinct whole numbers that either lie close
// together or go by an identifier's name.
void KeepRowNumbers(std::vector<std::size_t>& candidates, const TablePlan& plan,
                    std::span<const Cells::Block> blocks, std::int64_t num_all_rows) {
  std::vector<std::vector<double>> values(plan.columns.size());
  std::vector<char> is_open(plan.columns.size());
  for (const std::size_t j : candidates) is_open[j] = 1;
  std::size_t num_rows = 0;
  for (const Cells::Block& block : blocks) {
    const auto on_number = [&](Index j, double value) {
      if (is_open[j] != 0 && value != std::trunc(value)) is_open[j] = 0;
      if (is_open[j] != 0) values[j].push_back(value);
    };
    Cells::Visit(block, on_number, [](Index) {}, [&](std::int64_t) { ++num_rows; });
  }
  std::erase_if(candidates, [&](std::size_t j) {
    std::vector<double>& own = values[j];
    if (is_open[j] == 0 || own.size() + 1 < num_rows) return true;
    own.resize(num_rows);  // A zero is not stored.
    std::ranges::sort(own);
    return std::ranges::adjacent_find(own) != own.end() ||
           (own.back() - own.front() >= 2.0 * static_cast<double>(num_all_rows) &&
            !HasIdentifiersName(plan.columns[j]));
  });
}

}  // namespace

void FlagIdentifiers(TablePlan& plan, const Cells& cells, const std::vector<Levels>& levels,
                     const ReadSettings& settings) {
  if (plan.follows_model || cells.num_rows < 3) return;
  std::vector<std::size_t> numbered;
  std::vector<std::size_t> found;
  for (std::size_t j = 0; j < plan.columns.size(); ++j) {
    const ColumnPlan& column = plan.columns[j];
    if (column.is_named_by_option || (cells.num_rows < kEnoughRows && !HasIdentifiersName(column)))
      continue;
    if (column.column.type == ColumnType::kNumber && cells.column_words[j].empty())
      numbered.push_back(j);
    if (column.column.type == ColumnType::kCategory &&
        20 * std::ssize(levels[j].names) >= 19 * cells.num_rows)
      found.push_back(j);
  }
  KeepRowNumbers(numbered, plan, std::span(cells.blocks).first(1), cells.num_rows);
  if (!numbered.empty()) KeepRowNumbers(numbered, plan, cells.blocks, cells.num_rows);
  found.insert(found.end(), numbered.begin(), numbered.end());

  std::vector<std::string> kept;
  for (const std::size_t j : found) {
    TableColumn& column = plan.columns[j].column;
    column.looks_like_identifier = true;
    if (!HasIdentifiersName(plan.columns[j])) {
      kept.push_back(column.name);
      continue;
    }
    settings.Warn(settings.name + ": the column " + Quote(column.name) +
                  " is an identifier and is left out; " +
                  (column.type == ColumnType::kNumber ? "--numbers " : "--categories ") +
                  Quote(column.name) + " keeps it");
    column.type = ColumnType::kIgnored;
  }
  if (kept.empty()) return;
  settings.Warn(settings.name + ": " + QuoteList(kept) +
                (kept.size() == 1 ? " looks like an identifier" : " look like identifiers") +
                ", with another value in nearly every row; --ignore leaves a column out, and "
                "--words reads it as text");
}

}  // namespace sparsel1
