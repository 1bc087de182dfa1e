#include "table/levels.h"

#include <map>

#include "data/label_builder.h"
#include "support/unicode.h"
#include "table/string_interner.h"

namespace sparsel1 {
namespace {

// What the spellings of one level share. A program that has met an empty cell writes 3 as "3.0".
std::string LevelKey(const TableColumn& column, std::string_view text) {
  const ColumnType type = column.type;
  if (column.has_exact_levels) return std::string(text);
  if (type == ColumnType::kTarget) return LabelKey(text);
  if (type != ColumnType::kCategory) return std::string(text);
  const bool is_whole = text.size() > 2 && text.ends_with(".0") &&
                        std::ranges::all_of(text.substr(0, text.size() - 2), IsDigit);
  return FoldCase(is_whole ? text.substr(0, text.size() - 2) : text);
}

// Sorting many more would take longer than reading them.
void SortIfFew(const TableColumn& column, Levels& levels) {
  constexpr std::size_t kMaxSorted = 1 << 16;
  if (levels.names.size() > kMaxSorted) return;
  std::vector<std::pair<std::string, Index>> sorted;
  sorted.reserve(levels.names.size());
  for (const std::string_view name : levels.names)
    sorted.emplace_back(LevelKey(column, name), sorted.size());
  std::ranges::sort(sorted);
  const std::vector<std::string_view> names = levels.names;
  std::vector<Index> ranks(names.size());
  for (Index rank = 0; const auto& [key, level] : sorted) {
    levels.names[rank] = names[level];
    ranks[level] = rank++;
  }
  for (Index& level : levels.level_of_word) level = level < 0 ? level : ranks[level];
}

}  // namespace

Levels FindLevels(const TablePlan& plan, std::size_t column, const Cells& cells) {
  const TableColumn& own = plan.columns[column].column;
  const std::vector<Index>& positions = cells.column_words[column];
  Levels levels{.names = {}, .level_of_word = std::vector<Index>(positions.size(), -1)};
  StringInterner keys(positions.size() / 2);
  std::vector<std::int64_t> name_counts;  // The row count of each spelling in `levels.names`.
  std::map<std::pair<Index, std::string_view>, std::int64_t> other_spellings;
  for (std::size_t k = 0; k < positions.size(); ++k) {
    const Word& word = cells.words[positions[k]];
    const bool is_missing =
        IsText(own.type) ? word.text.empty() : plan.missing.Matches(word.text, LevelsOf(own));
    levels.num_missing += is_missing ? word.count : 0;
    if (is_missing && own.type != ColumnType::kCategory) continue;
    const std::string_view text = is_missing ? kMissingTerm : word.text;
    const Index level = levels.level_of_word[k] = keys.Intern(LevelKey(own, text)).index;
    if (level == std::ssize(name_counts)) {
      name_counts.push_back(0);
      levels.names.push_back(text);
    }
    (levels.names[level] == text ? name_counts[level] : other_spellings[{level, text}]) +=
        word.count;
  }
  for (const auto& [spelling, count] : other_spellings) {
    const auto [level, text] = spelling;
    if (count < name_counts[level] || (count == name_counts[level] && text > levels.names[level]))
      continue;
    name_counts[level] = count;
    levels.names[level] = text;
  }
  SortIfFew(own, levels);
  return levels;
}

TermIndex::TermIndex(const Encoding& encoding)
    : encoding_(encoding), columns_(encoding.columns.size()) {
  for (const NamedFeature& feature : encoding.features) {
    columns_[feature.column].emplace(LevelKey(encoding.columns[feature.column], feature.term),
                                     static_cast<Index>(feature.id));
  }
}

Index TermIndex::Find(std::size_t column, std::string_view term) const {
  const auto found = columns_[column].find(LevelKey(encoding_.columns[column], term));
  return found == columns_[column].end() ? 0 : found->second;
}

}  // namespace sparsel1
