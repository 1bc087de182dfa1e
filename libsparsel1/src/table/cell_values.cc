#include "table/cell_values.h"

#include <algorithm>
#include <array>

#include "data/label_builder.h"
#include "options/lists.h"
#include "sparsel1/text.h"
#include "support/unicode.h"

namespace sparsel1 {
namespace {

using Spellings = std::initializer_list<std::string_view>;

bool TakePrefix(std::string_view& text, Spellings spellings) {
  const auto* found =
      std::ranges::find_if(spellings, [&](std::string_view one) { return text.starts_with(one); });
  if (found != spellings.end()) text.remove_prefix(found->size());
  return found != spellings.end();
}

bool TakeSuffix(std::string_view& text, Spellings spellings) {
  const auto* found =
      std::ranges::find_if(spellings, [&](std::string_view one) { return text.ends_with(one); });
  if (found != spellings.end()) text = Trim(text.substr(0, text.size() - found->size()));
  return found != spellings.end();
}

std::string_view TakeDigits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, IsDigit));
  text.remove_prefix(digits.size());
  return digits;
}

}  // namespace

MissingMarks::MissingMarks(const Options& options)
    : keys_{"-",    ".",   "none", "na", "n/a", "#n/a",
            "<na>", "nan", "null", "",   "?",   std::string(kMissingTerm)} {
  for (const std::string& mark : ListedIn(options, "missing")) keys_.push_back(LabelKey(mark));
  for (const std::string& key : keys_) {
    has_numbers_ |= ParseTypedNumber(key, '.').has_value();
    max_size_ = std::max(max_size_, key.size());
  }
}

std::span<const std::string> MissingMarks::keys(Among others) const {
  constexpr std::array<std::size_t, 3> kFirst = {0, 3, 9};  // Of "-", "na" and "".
  return std::span(keys_).subspan(kFirst.at(static_cast<std::size_t>(others)));
}

bool MissingMarks::Matches(std::string_view cell, Among others) const {
  if (cell.size() > max_size_ && !has_numbers_) return false;
  return std::ranges::count(keys(others), LabelKey(cell)) > 0;
}

std::optional<double> ParseTypedNumber(std::string_view cell, char mark) {
  const Spellings currencies = {"$", "€", "£", "¥", "₹"};
  const Spellings minuses = {"-", "−"};
  bool is_negative = cell.starts_with('(') && cell.ends_with(')');
  if (is_negative) cell = cell.substr(1, cell.size() - 2);
  is_negative |= TakePrefix(cell, minuses);
  if (TakePrefix(cell, currencies)) {
    cell = Trim(cell);
    is_negative |= TakePrefix(cell, minuses);
  }
  if (!is_negative) TakePrefix(cell, {"+"});
  if (cell.empty() || !(IsDigit(cell[0]) || cell[0] == mark)) return std::nullopt;
  const bool is_percent = TakeSuffix(cell, {"%"});
  if (!is_percent) TakeSuffix(cell, currencies);

  std::string plain(TakeDigits(cell));
  const bool may_be_grouped = !plain.empty() && plain.size() <= 3 && plain[0] != '0';
  while (may_be_grouped &&
         TakePrefix(cell, {mark == '.' ? "," : ".", " ", "'", "’", "\u00A0", "\u202F"})) {
    const std::string_view group = TakeDigits(cell);
    if (group.size() != 3) return std::nullopt;
    plain += group;
  }
  if (TakePrefix(cell, {std::string_view(&mark, 1)})) (plain += '.') += TakeDigits(cell);
  if (!cell.empty() && cell[0] != 'e' && cell[0] != 'E') return std::nullopt;
  const std::optional<double> size = ParseNumber((plain += cell) += is_percent ? "e-2" : "");
  return size && is_negative ? -*size : size;
}

bool MarkEvidence::Note(std::string_view cell) {
  const std::optional<double> with_point = ParseTypedNumber(cell, '.');
  const std::optional<double> with_comma = ParseTypedNumber(cell, ',');
  point |= with_point && !with_comma;
  comma |= with_comma && !with_point;
  if (with_point && with_comma && with_point != with_comma)
    (cell.contains(',') ? comma_or_group : point_or_group) = true;
  return with_point || with_comma;
}

void MarkEvidence::operator|=(const MarkEvidence& other) {
  point |= other.point;
  comma |= other.comma;
  point_or_group |= other.point_or_group;
  comma_or_group |= other.comma_or_group;
}

}  // namespace sparsel1
