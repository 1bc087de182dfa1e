#pragma once

#include <optional>
#include <string_view>

namespace sparsel1 {

// Days since 1970-01-01 under each reading of 01/02/2024. Other spellings give both the same.
struct DateReadings {
  std::optional<double> day_first;
  std::optional<double> month_first;

  [[nodiscard]] bool is_date() const { return day_first || month_first; }
};

// "2024-01-31", "31.01.2024", "1/31/24", "31 Jan 2024" or "January 31, 2024", perhaps with a time
// of day, which counts as UTC unless it gives its offset.
DateReadings ReadDate(std::string_view cell);

}  // namespace sparsel1
