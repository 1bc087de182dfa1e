#pragma once

#include <string>
#include <string_view>

namespace sparsel1 {

// The format of an ARFF date, which is a pattern of Java's SimpleDateFormat.
class DatePattern {
 public:
  // These throw DataError with the cause alone.
  explicit DatePattern(std::string pattern);
  // As "2024-01-31 10:30:00". Fractions of a second and a zone follow as they were written.
  [[nodiscard]] std::string ToIso(std::string_view cell) const;

 private:
  std::string pattern_;
  std::string format_;  // For strptime, up to those fractions or that zone.
};

}  // namespace sparsel1
