#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace sparsel1 {

/// A table's cells as its file has them, for showing and for copying. Other formats leave it empty.
struct RawTable {
  /// With a limit, these are the file's first rows, also if reading it then fails. Without one,
  /// they are the rows of the dataset.
  std::int64_t max_rows = std::numeric_limits<std::int64_t>::max();
  std::vector<std::string> names{};
  char separator = 0;                   ///< Unless it is ARFF.
  std::string text{};                   ///< The cells, end to end.
  std::vector<std::size_t> ends = {0};  ///< Of each, after a leading 0.

  [[nodiscard]] std::size_t num_rows() const {
    return names.empty() ? 0 : (ends.size() - 1) / names.size();
  }
  [[nodiscard]] std::string_view cell(std::size_t row, std::size_t column) const {
    const std::size_t k = row * names.size() + column;
    return std::string_view(text).substr(ends[k], ends[k + 1] - ends[k]);
  }
};

}  // namespace sparsel1
