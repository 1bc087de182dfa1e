#include "io/recognition.h"

#include <map>

#include "sparsel1/text.h"
#include "support/unicode.h"

namespace sparsel1 {
namespace {

// A label, or a list of them, and then "12:" or the like.
bool LooksLikeLibsvm(std::string_view line) {
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos) return false;
  const std::size_t start = line.find_last_of(" \t", colon) + 1;
  const std::string key = FoldCase(line.substr(start, colon - start));
  const std::string_view label = Trim(line.substr(0, start));
  const bool is_pair = (!key.empty() && std::ranges::all_of(key, IsDigit)) || key == "qid" ||
                       key == "cost" || key == "offset";
  const bool has_more_cells =
      line.find_first_of(",;", colon) != std::string_view::npos && label.empty();
  return is_pair && !has_more_cells &&
         (label.find_first_of(",; \t") == std::string_view::npos ||
          (label.find_first_not_of("0123456789, ") == std::string_view::npos &&
           label.back() != ','));
}

bool LooksLikeVowpalWabbit(std::string_view line) {
  const std::size_t bar = line.find('|');
  if (bar == std::string_view::npos) return false;
  const std::string_view label = line.substr(0, bar);
  const bool is_numeric = label.find_first_not_of("0123456789,+-. \t") == std::string_view::npos;
  if (!is_numeric && label.find_first_of(",;\t\"") != std::string_view::npos) return false;
  if (label.empty() || label.ends_with(' ') || label.ends_with('\t')) return true;
  const std::size_t blank = label.find(' ');  // Before a tag.
  return label.starts_with('\'') ||
         (blank != std::string_view::npos && ParseNumber(label.substr(0, blank)));
}

}  // namespace

// Lines vote. Those with one cell and no pair could be anything.
Format Recognize(std::string_view head, const ReadSettings& settings) {
  head = WithoutByteOrderMark(head);
  std::map<Format, int> votes;
  while (!head.empty()) {
    const std::string_view line = Trim(TakeLine(head));
    const std::string start = FoldCase(line.substr(0, 14));
    if (votes.empty() && start == "%%matrixmarket") return Format::kMatrixMarket;
    if (votes.empty() && (start.starts_with("@relation") || start.starts_with("@attribute")))
      return Format::kArff;
    if (line.starts_with('%') || line.starts_with('#')) continue;
    const std::string_view uncommented = Trim(line.substr(0, line.find('#')));
    if (LooksLikeVowpalWabbit(uncommented)) {
      ++votes[Format::kVowpalWabbit];
    } else if (LooksLikeLibsvm(uncommented)) {
      ++votes[Format::kLibsvm];
    } else if (uncommented.find_first_of(",;\t|") != std::string_view::npos) {
      ++votes[Format::kCsv];
    }
  }
  const bool is_table_expected =
      KindOf(settings.encoding) == Encoding::Kind::kTable || !settings.options.given().empty();
  if (is_table_expected && (votes.empty() || votes.contains(Format::kCsv))) return Format::kCsv;
  if (votes.empty()) return Format::kLibsvm;
  return std::ranges::max_element(votes, {}, [](auto entry) { return entry.second; })->first;
}

}  // namespace sparsel1
