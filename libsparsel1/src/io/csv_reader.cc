#include "io/csv_layout.h"
#include "io/format_readers.h"
#include "sparsel1/error.h"
#include "support/unicode.h"
#include "table/table_reader.h"

namespace sparsel1 {
namespace {

// Reads the rows that start in one stretch of the text.
class Stretch {
 public:
  Stretch(const CsvLayout& layout, const TablePlan& plan, std::size_t begin,
          const ReadSettings& settings)
      : cells(plan.columns),
        records(layout.body.substr(begin), layout.dialect),
        layout_(layout),
        plan_(plan),
        settings_(settings),
        begin_(begin) {}

  void ReadUpTo(std::size_t end) {
    try {
      while (!error && records.Next(end - begin_)) TakeRow(records.cells());
      if (records.has_open_quote()) throw DataError(kOpenQuote);
    } catch (const DataError& cause) {
      error = cause.what();
    }
  }

  [[nodiscard]] bool has_failed() const { return error || records.has_stray_quote(); }
  [[nodiscard]] std::size_t end() const { return begin_ + records.position(); }

  CellPart cells;
  CsvRecords records;
  std::optional<std::string> error;

 private:
  static constexpr const char* kOpenQuote =
      "a quote that opens in this row is not closed; correct it, or give --quote none";

  // Joined files repeat their header.
  [[nodiscard]] bool IsHeader(std::span<const std::string_view> row) const {
    if (layout_.header.size() != row.size() || layout_.header.back() != row.back() ||
        row.size() < 2)
      return false;
    return WithoutByteOrderMark(row[0]) == layout_.header[0] &&
           std::ranges::equal(row.subspan(1), std::span(layout_.header).subspan(1));
  }

  void TakeRow(std::span<const std::string_view> row) {
    if (settings_.stop.stop_requested()) throw Cancelled();
    if (IsHeader(row)) return;
    const bool spans_lines = records.num_lines() > records.line() + 1;
    if (spans_lines && !layout_.dialect.is_strict && !settings_.options.given().contains("quote")) {
      throw DataError(
          std::string("a cell runs over several lines in a file that has stray quotes; ") +
          "give --quote double if it is meant to, and otherwise --quote none");
    }
    const std::size_t width = plan_.column_of_field.size();
    while (row.size() > width && row.back().empty()) row = row.first(row.size() - 1);
    if (row.size() != width) {
      if (row[0].starts_with('#')) return;
      throw DataError("the row has " + std::to_string(row.size()) +
                      (row.size() == 1 ? " cell" : " cells") + ", but the " +
                      (layout_.head.has_header ? "header has " : "others have ") +
                      std::to_string(width) +
                      (row.size() > width ? "; a cell that holds the separator needs quotes"
                                          : "; complete it, or start it with # if it is a note"));
    }
    cells.BeginRow(records.line());
    for (std::size_t field = 0; field < width; ++field) {
      if (plan_.column_of_field[field] >= 0) cells.Add(plan_.column_of_field[field], row[field]);
    }
    cells.EndRow();
  }

  const CsvLayout& layout_;
  const TablePlan& plan_;
  const ReadSettings& settings_;
  std::size_t begin_;
};

// Each thread starts at a line break, in the hope that it is outside quotes. Where the stretch
// before ends elsewhere it was not, and that one reads on. Returns nothing at a stray quote.
std::optional<std::vector<CellPart>> ReadStretches(const CsvLayout& layout, const TablePlan& plan,
                                                   std::size_t size, const ReadSettings& settings) {
  ThreadTeam team(settings.threads);
  const int num_parts = team.PartsFor(static_cast<std::int64_t>(size));
  std::vector<std::size_t> starts{0};
  for (int part = 1; part < num_parts; ++part)
    starts.push_back(
        std::min(layout.body.find(layout.dialect.line_end, size / num_parts * part), size - 1) + 1);
  starts.push_back(size);
  std::vector<std::unique_ptr<Stretch>> stretches(num_parts);
  team.Run(num_parts, [&](int part) {
    stretches[part] = std::make_unique<Stretch>(layout, plan, starts[part], settings);
    stretches[part]->ReadUpTo(starts[part + 1]);
  });
  std::vector<CellPart> parts;
  std::int64_t line = layout.body_line;
  for (int part = 0; part < num_parts;) {
    Stretch& stretch = *stretches[part++];
    while (part < num_parts && !stretch.has_failed() && stretch.end() != starts[part])
      stretch.ReadUpTo(starts[++part]);
    if (layout.dialect.is_strict &&
        (stretch.records.has_stray_quote() || stretch.records.has_open_quote()))
      return std::nullopt;
    if (stretch.error) throw DataError(settings.At(line + stretch.records.line()) + *stretch.error);
    stretch.cells.first_line = std::exchange(line, line + stretch.records.num_lines());
    parts.push_back(std::move(stretch.cells));
  }
  return parts;
}

}  // namespace

Dataset ReadCsv(Input& input, const ReadSettings& settings) {
  constexpr std::size_t kSampleBytes = 1 << 16;
  CsvLayout layout = FindLayout(input.ReadAll(settings), settings);
  if (settings.cells != nullptr) settings.cells->separator = layout.dialect.separator;
  const auto rows_up_to = [&](std::size_t size) {
    return [&, size](const TablePlan& plan) {
      for (;; layout.dialect = Loosened(layout.dialect)) {
        if (auto parts = ReadStretches(layout, plan, size, settings)) return std::move(*parts);
      }
    };
  };
  TableSource source{.head = layout.head,
                     .all_rows = rows_up_to(layout.body.size()),
                     .on_taken = [&] { input.Release(); }};
  if (layout.body.size() > 4 * kSampleBytes) source.first_rows = rows_up_to(kSampleBytes);
  return ReadTable(source, settings);
}

}  // namespace sparsel1
