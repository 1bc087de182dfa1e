#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sparsel1/labels.h"

namespace sparsel1 {

// What two spellings of one label have in common.
std::string LabelKey(std::string_view label);
void RequireDistinctClasses(std::span<const std::string> classes);

// Collects labels before it is known whether all of them are numbers.
class LabelBuilder {
 public:
  // Empty text means no label. Throws DataError, with the cause alone, if it cannot be one.
  void Add(std::string_view label);
  void Append(const LabelBuilder& other);
  void Clear();
  Labels Finish() &&;

 private:
  std::vector<double> numbers_;  // NaN for words and for rows without a label.
  std::map<std::string, std::vector<std::int64_t>, std::less<>> rows_by_spelling_;
};

}  // namespace sparsel1
