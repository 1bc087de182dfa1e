#include "table/dates.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <utility>

#include "sparsel1/text.h"
#include "support/unicode.h"

namespace sparsel1 {
namespace {

constexpr double kSecondsPerDay = 86'400;

// A number or a month's name.
struct Part {
  int value = 0;
  std::size_t digits = 0;  // 0 for a name.
};

class DateScanner {
 public:
  explicit DateScanner(std::string_view text) : rest_(text) {}

  DateReadings Read() {
    std::array<Part, 3> parts;
    char separator = 0;
    for (std::size_t k = 0; k < parts.size(); ++k) {
      if (k > 0) separator = TakeOneOf("-/. ,");
      if (k > 0 && separator == 0) return {};
      while (k > 0 && TakeOneOf(", ") != 0) separator = ' ';
      const std::optional<Part> part = Peek(IsDigit) ? TakeNumber(4) : TakeMonth();
      if (!part) return {};
      parts[k] = *part;
    }
    const std::optional<double> seconds = rest_.empty() ? 0 : TakeTime();
    if (!seconds) return {};
    const auto day = [&](Part year, Part month, Part of_month) -> std::optional<double> {
      if (year.digits == 2) year.value += year.value < 69 ? 2000 : 1900;  // As POSIX has it.
      const auto date = std::chrono::year(year.value) / month.value / of_month.value;
      if (!date.ok() || (year.digits != 2 && year.digits != 4) || month.digits > 2 ||
          of_month.digits == 0 || of_month.digits > 2) {
        return std::nullopt;
      }
      return static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) +
             *seconds / kSecondsPerDay;
    };
    const auto certain = [](std::optional<double> days) { return DateReadings{days, days}; };
    const auto [a, b, c] = parts;
    if (a.digits == 0) return certain(day(c, a, b));
    if (b.digits == 0) return certain(a.digits == 4 ? day(a, b, c) : day(c, b, a));
    if (separator == ' ' || separator == ',') return {};
    if (a.digits == 4) return certain(day(a, b, c));
    // 1.2.10 and 10-11-12 are as likely to be codes.
    if (c.digits != 4 && separator != '/' && !(separator == '.' && a.digits + b.digits == 4))
      return {};
    return separator == '.' ? certain(day(c, b, a)) : DateReadings{day(c, b, a), day(c, a, b)};
  }

 private:
  static bool IsLetter(char c) { return c >= 'a' && c <= 'z'; }
  [[nodiscard]] bool Peek(bool (*is_wanted)(char)) const {
    return !rest_.empty() && is_wanted(rest_[0]);
  }

  std::string_view TakeWhile(bool (*is_wanted)(char)) {
    const std::string_view taken(rest_.begin(), std::ranges::find_if_not(rest_, is_wanted));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  char TakeOneOf(std::string_view characters) {
    if (rest_.empty() || !characters.contains(rest_[0])) return 0;
    return std::exchange(rest_, rest_.substr(1))[0];
  }

  std::optional<Part> TakeNumber(std::size_t max_digits) {
    const std::string_view digits = TakeWhile(IsDigit);
    if (digits.empty() || digits.size() > max_digits) return std::nullopt;
    Part part{.digits = digits.size()};
    std::from_chars(digits.data(), digits.data() + digits.size(), part.value);
    return part;
  }

  std::optional<Part> TakeMonth() {
    constexpr std::array<std::string_view, 12> kMonths = {
        "january", "february", "march",     "april",   "may",      "june",
        "july",    "august",   "september", "october", "november", "december"};
    const std::string_view name = TakeWhile(IsLetter);
    const auto* month = std::ranges::find_if(
        kMonths, [&](std::string_view whole) { return whole.starts_with(name); });
    if (name.size() < 3 || month == kMonths.end()) return std::nullopt;
    return Part{.value = static_cast<int>(month - kMonths.begin()) + 1};
  }

  // "t10:30:15.5z" or " 9:05 pm" as seconds.
  std::optional<double> TakeTime() {
    if (TakeOneOf("t ") == 0) return std::nullopt;
    std::optional<Part> hour = TakeNumber(2);
    if (TakeOneOf(":") == 0) return std::nullopt;
    const std::optional<Part> minute = TakeNumber(2);
    const std::optional<double> second =
        TakeOneOf(":") != 0 ? ParseNumber(TakeWhile([](char c) { return IsDigit(c) || c == '.'; }))
                            : 0;
    if (!hour || !minute || !second || hour->value > 24 || minute->value > 59) return std::nullopt;
    TakeOneOf(" ");
    const std::string_view suffix = TakeWhile(IsLetter);
    if (suffix == "am" || suffix == "pm") {
      hour->value = hour->value % 12 + (suffix == "pm" ? 12 : 0);
    } else if (!suffix.empty() && suffix != "z" && suffix != "utc" && suffix != "gmt") {
      return std::nullopt;
    }
    const std::optional<int> zone = TakeZone();
    if (!zone || !rest_.empty()) return std::nullopt;
    return 60.0 * (60 * hour->value + minute->value - *zone) + *second;
  }

  // "+01:00", "-0500" or nothing, as minutes.
  std::optional<int> TakeZone() {
    const char sign = TakeOneOf("+-");
    if (sign == 0) return 0;
    const std::optional<Part> first = TakeNumber(4);
    const std::optional<Part> second = TakeOneOf(":") != 0 ? TakeNumber(2) : Part();
    if (!first || !second) return std::nullopt;
    const int minutes = first->digits > 2 ? first->value / 100 * 60 + first->value % 100
                                          : first->value * 60 + second->value;
    return sign == '-' ? -minutes : minutes;
  }

  std::string_view rest_;
};

}  // namespace

DateReadings ReadDate(std::string_view cell) {
  constexpr std::size_t kShortest = 6;
  constexpr std::size_t kLongest = 48;
  if (cell.size() < kShortest || cell.size() > kLongest ||
      std::ranges::none_of(cell, [](char c) { return c < '0'; }))
    return {};
  return DateScanner(FoldCase(cell)).Read();
}

}  // namespace sparsel1
