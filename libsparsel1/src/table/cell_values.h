#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sparsel1/encoding.h"

namespace sparsel1 {

// What a cell stands among. A dash, a point and "none" are missing only among numbers, and "NA" and
// its like are not among exact levels.
enum class Among { kNumbers, kLevels, kExactLevels };

inline Among LevelsOf(const TableColumn& column) {
  return column.has_exact_levels ? Among::kExactLevels : Among::kLevels;
}

// Tells the cells that stand for no value.
class MissingMarks {
 public:
  // The option `missing` may list more.
  explicit MissingMarks(const Options& options = {});

  [[nodiscard]] bool has_numbers() const { return has_numbers_; }
  // In lower case.
  [[nodiscard]] std::span<const std::string> keys(Among others) const;
  [[nodiscard]] bool Matches(std::string_view cell, Among others) const;

 private:
  std::vector<std::string> keys_;
  std::size_t max_size_ = 0;
  bool has_numbers_ = false;
};

// A number as people type it: "-1.5e3", "1,234.50", "$12", "(40)" or "7%". `mark` is the decimal
// mark. The other of point and comma, a blank or an apostrophe may group thousands.
std::optional<double> ParseTypedNumber(std::string_view cell, char mark);

// What cells have shown of their decimal mark.
struct MarkEvidence {
  bool point = false;           // 0.5
  bool comma = false;           // 0,5
  bool point_or_group = false;  // 1.286
  bool comma_or_group = false;  // 1,286

  // Returns whether the cell is a number under either mark.
  bool Note(std::string_view cell);
  [[nodiscard]] bool is_settled() const { return point || comma; }
  void operator|=(const MarkEvidence& other);
};

}  // namespace sparsel1
