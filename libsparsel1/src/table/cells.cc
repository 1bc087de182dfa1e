#include "table/cells.h"

#include "io/short_numbers.h"
#include "sparsel1/error.h"
#include "sparsel1/text.h"
#include "support/scan_number.h"
#include "support/unicode.h"
#include "table/string_interner.h"
#include "table/text_terms.h"

namespace sparsel1 {
namespace {

bool IsPlainNumber(std::string_view cell, char mark, double& value) {
  if (ParseShortCell(cell, mark, value)) return true;
  return !cell.empty() && ScanNumber(cell.begin(), cell.end(), value, mark) == cell.end() &&
         std::abs(value) <= kMaxMagnitude;
}

void NoteMark(std::string_view cell, char mark, double value, MarkEvidence& evidence) {
  const bool may_be_group = cell.size() > 4 && cell[cell.size() - 4] == mark &&
                            std::abs(value) >= 1 && std::abs(value) < 1000;
  const bool is_known =
      may_be_group && (mark == '.' ? evidence.point_or_group : evidence.comma_or_group);
  if (!is_known && (may_be_group || value != static_cast<double>(static_cast<std::int64_t>(
                                                 std::clamp(value, -1e18, 1e18)))))
    evidence.Note(cell);
}

}  // namespace

struct CellPart::Dictionary {
  StringInterner interner;
  std::vector<std::int64_t> last_lines;  // Of each term of a text.
  TextTerms terms;
};

void RefuseBytes(std::string_view cell) {
  throw DataError(Quote(cell) + " is not UTF-8 text; save the file as UTF-8, or name its " +
                  "encoding, as in --encoding windows-1252");
}

CellPart::CellPart(std::span<const ColumnPlan> plans)
    : evidence(plans.size()), plans_(plans), dictionary_(std::make_unique<Dictionary>()) {}
CellPart::CellPart(CellPart&& other) noexcept = default;
CellPart& CellPart::operator=(CellPart&& other) noexcept = default;
CellPart::~CellPart() = default;

void CellPart::BeginRow(std::int64_t line) {
  constexpr std::size_t kBlockSize = 1 << 16;
  if (blocks.empty() || blocks.back().tags.size() + blocks.back().lines.size() >= kBlockSize) {
    CellBlock next;
    if (!blocks.empty()) {
      next.tags.reserve(blocks.back().tags.size() * 9 / 8);
      next.numbers.reserve(blocks.back().numbers.size() * 9 / 8);
    }
    blocks.push_back(std::move(next));
  }
  blocks.back().lines.push_back(line);
}

void CellPart::EndRow() { blocks.back().row_ends.push_back(std::ssize(blocks.back().tags)); }

Index CellPart::FindWord(Index column, std::string_view text) {
  const StringInterner::Entry entry = dictionary_->interner.Intern(text, column);
  if (entry.index < std::ssize(words)) return entry.index;
  if (!IsUtf8(text)) RefuseBytes(text);
  *words.Extend(1) = {
      .text = entry.text, .column = column, .first_line = blocks.back().lines.back()};
  return entry.index;
}

// A term counts once in a text. Finding them all first lets the visits to memory overlap.
void CellPart::AddText(Index column, std::string_view cell) {
  std::vector<Index>& tags = blocks.back().tags;
  const std::size_t first = tags.size();
  if (cell.empty()) tags.push_back(~FindWord(column, cell));
  for (const std::string_view term : dictionary_->terms.Of(cell, plans_[column].column))
    tags.push_back(~FindWord(column, term));
  dictionary_->last_lines.resize(words.size(), -1);
  const std::int64_t line = blocks.back().lines.back();
  std::size_t size = first;
  for (const Index tag : std::span(tags).subspan(first)) {
    tags[size] = tag;
    size += static_cast<std::size_t>(std::exchange(dictionary_->last_lines[~tag], line) != line);
  }
  tags.resize(size);
}

void CellPart::AddOther(Index column, std::string_view cell) {
  const ColumnPlan& plan = plans_[column];
  double value = 0;
  if (IsText(plan.column.type)) {
    AddText(column, cell);
  } else if (plan.keeps_spellings || !IsPlainNumber(cell, plan.decimal_mark, value)) {
    blocks.back().tags.push_back(~FindWord(column, cell));
  } else if (value != 0) {
    blocks.back().tags.push_back(column);
    blocks.back().numbers.push_back(value);
    if (!evidence[column].is_settled()) NoteMark(cell, plan.decimal_mark, value, evidence[column]);
  }
}

void CellPart::Add(Index column, std::string_view cell) {
  const bool is_short_count =
      (cell.size() == 1 || cell.size() == 2) && IsDigit(cell.front()) && IsDigit(cell.back());
  if (!is_short_count || plans_[column].keeps_spellings) {
    AddOther(column, cell);
    return;
  }
  const int count = (cell.size() == 2 ? 10 * (cell[0] - '0') : 0) + cell.back() - '0';
  std::vector<Index>& tags = blocks.back().tags;
  tags.push_back(CellBlock::kPacked + column * CellBlock::kCountLimit + count);
  tags.resize(tags.size() - (count == 0 ? 1 : 0));
}

void CellPart::Finish() {
  std::vector<Index> counts(words.size());
  for (const CellBlock& block : blocks) {
    for (const Index tag : words.size() == 0 ? std::span<const Index>() : block.tags) {
      if (tag < 0) ++counts[~tag];
    }
  }
  for (Index k = 0; k < words.size(); ++k) words[k].count = counts[k];
  dictionary_->interner.ReleaseHashTable();
}

Cells::Cells(std::vector<CellPart> parts, std::size_t num_columns, ThreadTeam& team)
    : column_words(num_columns), evidence(num_columns), parts_(std::move(parts)) {
  team.Run(static_cast<int>(parts_.size()), [&](int part) { parts_[part].Finish(); });
  std::int64_t num_words = 0;
  for (const CellPart& part : parts_) num_words += part.words.size();
  if (num_words > kMaxIndex) throw DataError("there are too many distinct cells");
  for (CellPart& part : parts_) {
    for (CellBlock& block : part.blocks) {
      for (std::int64_t& line : block.lines) line += part.first_line;
      num_rows += std::ssize(block.lines);
      blocks.push_back({std::move(block), static_cast<Index>(words.size())});
    }
    for (Word word : std::exchange(part.words, {})) {
      word.first_line += part.first_line;
      column_words[word.column].push_back(static_cast<Index>(words.size()));
      *words.Extend(1) = word;
    }
    for (std::size_t j = 0; j < num_columns; ++j) evidence[j] |= part.evidence[j];
  }
}

std::int64_t Cells::CountPlainNumbers(std::size_t column) const {
  std::int64_t count = num_rows;
  for (const Index word : column_words[column]) count -= words[word].count;
  return count;
}

}  // namespace sparsel1
