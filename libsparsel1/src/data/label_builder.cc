#include "data/label_builder.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "sparsel1/error.h"
#include "sparsel1/text.h"
#include "support/unicode.h"

namespace sparsel1 {

std::string LabelKey(std::string_view label) {
  if (const std::optional<double> number = ParseNumber(label)) return FormatNumber(*number + 0.0);
  return FoldCase(label);
}

void RequireDistinctClasses(std::span<const std::string> classes) {
  std::set<std::string> keys;
  for (const std::string& name : classes) {
    if (!keys.insert(LabelKey(name)).second)
      throw DataError("two classes are " + Quote(name) +
                      " but for letter case or spelling; rename one");
  }
}

void LabelBuilder::Add(std::string_view label) {
  if (label == "1" || label == "-1" || label == "0") {  // Most rows, at a fraction of the cost.
    numbers_.push_back(label.size() == 2 ? -1 : label[0] - '0');
    return;
  }
  const std::optional<double> number = ParseNumber(label);
  if (number && !std::isfinite(*number)) {
    throw DataError("the label " + Quote(label) + " is not finite");
  }
  if (!number && !label.empty()) {
    auto spelling = rows_by_spelling_.find(label);
    if (spelling == rows_by_spelling_.end()) {
      if (!IsUtf8(label)) throw DataError("the label is not UTF-8 text; save the file as UTF-8");
      spelling = rows_by_spelling_.try_emplace(std::string(label)).first;
    }
    spelling->second.push_back(std::ssize(numbers_));
  }
  // Adding 0 turns −0 into 0.
  numbers_.push_back(number.value_or(std::numeric_limits<double>::quiet_NaN()) + 0.0);
}

void LabelBuilder::Append(const LabelBuilder& other) {
  for (const auto& [spelling, rows] : other.rows_by_spelling_) {
    std::vector<std::int64_t>& all_rows = rows_by_spelling_[spelling];
    for (const std::int64_t row : rows) all_rows.push_back(std::ssize(numbers_) + row);
  }
  numbers_.insert(numbers_.end(), other.numbers_.begin(), other.numbers_.end());
}

void LabelBuilder::Clear() {
  numbers_.clear();
  rows_by_spelling_.clear();
}

Labels LabelBuilder::Finish() && {
  if (rows_by_spelling_.empty()) return Labels(std::move(numbers_));
  for (std::int64_t row = 0; row < std::ssize(numbers_); ++row) {
    if (!std::isnan(numbers_[row])) rows_by_spelling_[FormatNumber(numbers_[row])].push_back(row);
  }
  std::map<std::string, std::vector<std::string>> spellings_by_key;
  for (const auto& [spelling, rows] : rows_by_spelling_) {
    spellings_by_key[LabelKey(spelling)].push_back(spelling);
  }
  std::vector<std::string> names;
  for (const auto& [key, spellings] : spellings_by_key) {
    for (const std::string& spelling : spellings) {
      for (const std::int64_t row : rows_by_spelling_[spelling]) {
        numbers_[row] = static_cast<double>(names.size());
      }
    }
    // The commonest spelling names the class, so row order does not matter.
    names.push_back(*std::ranges::max_element(spellings, {}, [&](const std::string& spelling) {
      return rows_by_spelling_[spelling].size();
    }));
  }
  return {std::move(numbers_), std::move(names)};
}

}  // namespace sparsel1
