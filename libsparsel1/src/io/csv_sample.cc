#include "io/csv_sample.h"

#include <map>

#include "sparsel1/error.h"
#include "sparsel1/text.h"

namespace sparsel1 {
namespace {

constexpr std::size_t kSampleRows = 200;

CsvSample SampleWith(std::string_view text, CsvDialect dialect, const Options& options) {
  if (const std::optional<std::string> quote = options.Find<std::string>("quote")) {
    dialect.quote = CsvDialect::kNoQuote;
    if (quote == "double") dialect.quote = '"';
    if (quote == "single") dialect.quote = '\'';
    dialect.is_strict = false;
    return {text, dialect};
  }
  CsvSample best(text, dialect);
  if (best.is_broken) best = {text, Loosened(dialect)};
  const std::string_view seen = text.substr(0, best.rows.empty() ? 0 : best.rows.back().end);
  if (!seen.contains('\'') || seen.contains('"')) return best;
  dialect.quote = '\'';
  CsvSample single(text, dialect);
  const auto is_one_line = [](const SampleRow& row) { return row.next_line == row.line + 1; };
  return !single.is_broken && single.Regularity() >= best.Regularity() &&
                 std::ranges::all_of(single.rows, is_one_line)
             ? single
             : best;
}

}  // namespace

CsvSample::CsvSample(std::string_view text, const CsvDialect& given) : dialect(given) {
  constexpr std::size_t kEnoughBytes = 1 << 18;
  constexpr std::size_t kLeastRows = 12;
  CsvRecords records(text, dialect);
  std::map<std::size_t, std::size_t> counts;
  while (rows.size() < kSampleRows &&
         records.Next(rows.size() < kLeastRows ? text.size() : kEnoughBytes)) {
    rows.push_back({{records.cells().begin(), records.cells().end()},
                    records.line(),
                    records.start(),
                    records.num_lines(),
                    records.position()});
    ++counts[records.cells().size()];
  }
  is_broken = records.has_stray_quote() || records.has_open_quote();
  // The later rows tell more, since titles come first.
  for (const SampleRow& row : std::span(rows).subspan(rows.size() / 2)) {
    if (counts[row.cells.size()] >= num_regular) num_regular = counts[width = row.cells.size()];
  }
}

// Where several separators fit, the rarer in text wins: "1,5;2,5" has decimal commas.
CsvSample ChooseDialect(std::string_view text, const Options& options) {
  std::string separators = "\t;|,";
  if (const std::optional<std::string> given = options.Find<std::string>("separator")) {
    separators = given == "tab" || given == "\\t" ? "\t" : *given;
    if (separators.size() != 1)
      throw OptionError("separator must be one character or 'tab', got " + Quote(*given));
  }
  const char line_end =
      text.find('\n') + 1 < text.size() || text.find('\r') + 3 >= text.size() ? '\n' : '\r';
  std::optional<CsvSample> best;
  for (const char separator : separators) {
    CsvSample sample = SampleWith(text, {.separator = separator, .line_end = line_end}, options);
    if (!best || sample.Regularity() > best->Regularity()) best = std::move(sample);
  }
  return std::move(*best);
}

// A program that writes tab-separated text either quotes by the rules or does not quote at all.
CsvDialect Loosened(CsvDialect dialect) {
  if (dialect.separator == '\t') dialect.quote = CsvDialect::kNoQuote;
  dialect.is_strict = false;
  return dialect;
}

}  // namespace sparsel1
