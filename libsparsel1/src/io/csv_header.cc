#include "io/csv_header.h"

#include <set>

#include "sparsel1/error.h"
#include "sparsel1/text.h"
#include "support/unicode.h"
#include "table/dates.h"
#include "table/table_plan.h"

namespace sparsel1 {
namespace {

constexpr std::size_t kMaxTitleRows = 50;

bool IsQuantity(const std::string& cell) {
  return MarkEvidence().Note(cell) || ReadDate(cell).is_date();
}

// Tells a header from a title and from data, by comparing a row with those below it.
class HeaderFinder {
 public:
  HeaderFinder(const CsvSample& sample, const ReadSettings& settings)
      : rows_(sample.rows),
        width_(sample.width),
        settings_(settings),
        expected_(ExpectedNames(settings)) {
    for (const SampleRow& row : rows_)
      most_filled_ = std::max(most_filled_, row.cells.size() == width_ ? row.CountFilled() : 0);
  }

  // The position of the header, if there is one.
  [[nodiscard]] std::optional<std::size_t> Find() const {
    const std::optional<bool> given = settings_.options.Find<bool>("header");
    const bool is_skip_given = settings_.options.given().contains("skip");
    if (given == false) return std::nullopt;
    const std::size_t limit = is_skip_given ? 1 : std::min(rows_.size(), kMaxTitleRows);
    std::size_t k = 0;
    while (k + 1 < limit && (IsTitle(k) || GivesWayToHeader(k))) ++k;
    // Elsewhere, one expected name may be a title's word or a label.
    std::optional<std::size_t> header = CountExpected(k) > 0 ? std::optional(k) : std::nullopt;
    for (std::size_t other = 0; other < limit; ++other) {
      const std::size_t count = CountExpected(other);
      if (count > CountExpected(header.value_or(k)) && FitsTable(other) &&
          (count > 1 || (!IsTitle(other) && IsPlainlyHeader(other))))
        header = other;
    }
    const bool is_none_expected =
        settings_.encoding && settings_.encoding->spelling.Find<bool>("header") == false;
    if (header || (is_none_expected && !given)) return header;
    if (given || settings_.encoding) return k;
    if (const std::optional<bool> verdict = IsHeader(k))
      return *verdict ? std::optional(k) : std::nullopt;
    throw DataError(settings_.At(rows_[k].line + 1) +
                    "this row could be a header or data; give --header or --no-header");
  }

  // Without a header.
  [[nodiscard]] std::size_t FirstRowOfData() const {
    std::size_t k = 0;
    const auto is_title = [&](const SampleRow& row) {
      const bool is_alone =
          row.CountFilled() == 1 && !row.cells[0].empty() && !IsQuantity(row.cells[0]);
      return row.cells[0].starts_with('#') ||
             (is_alone && (row.cells.size() != width_ || most_filled_ > 2));
    };
    while (k + 1 < rows_.size() && !settings_.options.given().contains("skip") &&
           is_title(rows_[k]))
      ++k;
    return k;
  }

 private:
  [[nodiscard]] std::size_t CountExpected(std::size_t k) const {
    return std::ranges::count_if(rows_[k].cells, [&](const std::string& cell) {
      return std::ranges::binary_search(expected_, FoldCase(cell));
    });
  }

  // R leaves out the name of the row names, and a trailing separator may be on either side.
  [[nodiscard]] bool FitsTable(std::size_t k) const { return rows_[k].cells.size() + 1 >= width_; }

  [[nodiscard]] bool IsTitle(std::size_t k) const {
    const SampleRow& row = rows_[k];
    if (!FitsTable(k) || (width_ == 1 && row.cells.size() > 1)) return true;
    if (row.cells.size() != width_ && row.cells[0].starts_with('#')) return true;
    return row.CountFilled() == 1 && width_ > (row.cells[0].empty() ? 2UZ : 1UZ) &&
           (row.cells.size() < width_ || !IsQuantity(row.cells[0]));
  }

  // "Report, March" and "Exported, 2024-01-31" can be as wide as the table. Its header is then
  // fuller, or comes after an empty line.
  [[nodiscard]] bool GivesWayToHeader(std::size_t k) const {
    const std::size_t filled = rows_[k].CountFilled();
    for (std::size_t next = k + 1; next + 1 < rows_.size() && next < kMaxTitleRows; ++next) {
      const std::size_t own = rows_[next].CountFilled();
      if (own + 1 < most_filled_ ||
          (own <= filled && rows_[next].line == rows_[next - 1].next_line)) {
        if (own >= most_filled_) return false;
        continue;
      }
      return IsPlainlyHeader(next);
    }
    return false;
  }

  struct Votes {
    int names = 0;          // Words above numbers.
    int strangers = 0;      // Words that a column of few levels never repeats.
    int quantities = 0;     // Numbers above numbers.
    int repeats = 0;        // Words that come again.
    bool counts_up = true;  // Its numbers are like 2021, 2022, 2023.
  };

  [[nodiscard]] Votes Poll(std::size_t k) const {
    const MissingMarks missing;
    const CsvRow& cells = rows_[k].cells;
    Votes votes;
    std::optional<double> last;
    for (std::size_t j = 0; j < cells.size(); ++j) {
      std::size_t filled = 0;
      std::size_t quantities = 0;
      std::set<std::string> levels;
      for (const SampleRow& row : std::span(rows_).subspan(k + 1)) {
        if (j >= row.cells.size() || row.cells == cells ||
            missing.Matches(row.cells[j], Among::kNumbers))
          continue;
        ++filled;
        if (IsQuantity(row.cells[j])) {
          ++quantities;
        } else {
          levels.insert(FoldCase(row.cells[j]));
        }
      }
      if (filled == 0 || missing.Matches(cells[j], Among::kNumbers)) continue;
      if (2 * quantities <= filled) {
        const bool comes_again = levels.contains(FoldCase(cells[j]));
        votes.repeats += comes_again ? 1 : 0;
        votes.strangers += !comes_again && 2 * levels.size() <= filled ? 1 : 0;
      } else if (IsQuantity(cells[j])) {
        const std::optional<double> number = ParseNumber(cells[j]);
        votes.counts_up &=
            number && *number == std::trunc(*number) && (!last || *number == *last + 1);
        last = number;
        ++votes.quantities;
      } else {
        ++votes.names;
      }
    }
    return votes;
  }

  [[nodiscard]] bool IsPlainlyHeader(std::size_t k) const {
    const Votes votes = Poll(k);
    return votes.quantities == 0 && votes.repeats == 0 && (votes.names > 0 || votes.strangers > 1);
  }

  [[nodiscard]] std::optional<bool> IsHeader(std::size_t k) const {
    if (rows_[k].cells.size() + 1 == width_ && !std::ranges::any_of(rows_[k].cells, IsQuantity))
      return true;
    const auto [names, strangers, quantities, repeats, counts_up] = Poll(k);
    if (quantities >= 2 && counts_up && names + strangers > repeats) return true;
    if (quantities >= 4 && counts_up) return std::nullopt;
    if (quantities == 0 && (names + strangers > 2 * repeats || repeats == 0)) return true;
    if (names == 0 && quantities + repeats >= strangers) return false;
    return std::nullopt;
  }

  const std::vector<SampleRow>& rows_;
  std::size_t width_;
  const ReadSettings& settings_;
  std::vector<std::string> expected_;
  std::size_t most_filled_ = 0;
};

}  // namespace

TableStart FindTableStart(const CsvSample& sample, const ReadSettings& settings) {
  const HeaderFinder finder(sample, settings);
  const std::optional<std::size_t> header = finder.Find();
  return {header ? *header : finder.FirstRowOfData(), header.has_value()};
}

}  // namespace sparsel1
