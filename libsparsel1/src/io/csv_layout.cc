#include "io/csv_layout.h"

#include <array>
#include <set>

#include "io/csv_header.h"
#include "io/input.h"
#include "sparsel1/error.h"
#include "support/unicode.h"

namespace sparsel1 {
namespace {

// A spreadsheet's last row may be its sums, under a word that no other row has.
void DropTotals(CsvLayout& layout, const ReadSettings& settings) {
  constexpr std::array kNames = {"total", "totals", "total:", "grand total",
                                 "sum",   "summe",  "gesamt"};
  const std::size_t end =
      layout.body.find_last_not_of(std::string(" \t\r\n") + layout.dialect.separator);
  const std::size_t start = layout.body.rfind(layout.dialect.line_end, end) + 1;
  CsvRecords last(layout.body.substr(start), layout.dialect);
  if (start == 0 || !last.Next()) return;
  const std::string_view word =
      *std::ranges::find_if(last.cells(), [](std::string_view cell) { return !cell.empty(); });
  if (std::ranges::find(kNames, FoldCase(word)) == kNames.end() || layout.body.find(word) < start)
    return;
  layout.body = layout.body.substr(0, start);
  settings.Warn(
      settings.At(layout.body_line + std::ranges::count(layout.body, layout.dialect.line_end)) +
      "this row of totals is left out");
}

}  // namespace

CsvLayout FindLayout(std::string_view text, const ReadSettings& settings) {
  const std::int64_t num_skipped = settings.options.Find<std::int64_t>("skip").value_or(0);
  for (std::int64_t line = 0; line < num_skipped && !text.empty(); ++line) TakeLine(text);
  CsvSample sample = [&] {
    try {
      return ChooseDialect(text, settings.options);
    } catch (const DataError& error) {
      throw DataError(settings.name + ": " + error.what());
    }
  }();
  if (sample.rows.empty()) {
    throw DataError(settings.name + (sample.is_broken ? ": a quote in the first row is never closed"
                                                      : ": there are no rows"));
  }
  for (SampleRow& row : sample.rows) {
    row.line += num_skipped;
    row.next_line += num_skipped;
  }
  const TableStart start = FindTableStart(sample, settings);
  const bool has_header = start.is_header;
  const SampleRow& first = sample.rows[start.row];
  CsvLayout layout{.dialect = sample.dialect,
                   .head = {.names = has_header ? first.cells : CsvRow(sample.width),
                            .has_header = has_header,
                            .is_header_assumed = true,
                            .points_may_group = sample.dialect.separator == ';'},
                   .header = has_header ? first.cells : CsvRow(),
                   .body = text.substr(has_header ? first.end : first.start),
                   .body_line = 1 + (has_header ? first.next_line : first.line)};
  // A stray quote in a title says nothing of the rows.
  if (!settings.options.given().contains("quote") && layout.dialect.quote != '\'') {
    layout.dialect.quote = '"';
    layout.dialect.is_strict = true;
  }
  CsvRow& names = layout.head.names;
  if (names[0].starts_with("# ")) names[0].erase(0, 2);  // As NumPy writes a header.
  const auto below = std::span(sample.rows).subspan(has_header ? start.row + 1 : 0);
  const auto fills_last = [&](const SampleRow& row) {
    return row.cells.size() == sample.width && !row.cells.back().empty();
  };
  if (names.size() + 1 == sample.width && std::ranges::any_of(below, fills_last)) {
    std::set<std::string> row_names;
    for (const SampleRow& row : below) row_names.insert(row.cells[0]);
    if (row_names.size() == below.size() && sample.dialect.separator != ',')
      names.insert(names.begin(), "");
  }
  while (has_header && names.size() > sample.width && names.back().empty()) names.pop_back();
  const auto is_dashes = [](const std::string& cell) {
    return cell.find_first_not_of("-=:") == std::string::npos;
  };
  if (has_header && below.size() > 1 && below[0].cells.size() > 1 &&
      std::ranges::all_of(below[0].cells, is_dashes)) {
    settings.Warn(settings.At(below[0].line + 1) + "this row of dashes is left out");
    layout.body = text.substr(below[0].end);
    layout.body_line = below[0].next_line + 1;
  }
  if (below.size() > 2) DropTotals(layout, settings);
  return layout;
}

}  // namespace sparsel1
