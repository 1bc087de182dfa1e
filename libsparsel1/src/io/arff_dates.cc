#include "io/arff_dates.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>

#include "sparsel1/error.h"
#include "sparsel1/text.h"

namespace sparsel1 {
namespace {

bool IsLetter(char c) { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z'); }

// For a run of so many of one letter. It is 0 if strptime has none.
char DirectiveFor(char letter, std::size_t count) {
  constexpr std::string_view kLetters = "yMdHhmsaE";
  constexpr std::string_view kDirectives = "YmdHIMSpa";
  if (letter == 'y' && count == 2) return 'y';
  if (letter == 'M' && count > 2) return 'b';
  const std::size_t position = kLetters.find(letter);
  return position != std::string_view::npos ? kDirectives[position] : '\0';
}

}  // namespace

DatePattern::DatePattern(std::string pattern) : pattern_(std::move(pattern)) {
  bool is_quoted = false;
  std::size_t after_last_field = 0;
  for (std::string_view rest = pattern_; !rest.empty();) {
    const char c = rest[0];
    const bool is_field = !is_quoted && IsLetter(c);
    const std::size_t count = is_field ? std::min(rest.find_first_not_of(c), rest.size()) : 1;
    if (is_field && DirectiveFor(c, count) == 0) {
      if (rest.find_first_not_of("SzZX' ") != std::string_view::npos) {
        throw DataError("the date format " + Quote(pattern_) + " cannot be read from " +
                        Quote(rest) + " on");
      }
      format_.resize(after_last_field);
      return;
    }
    if (is_field) {
      after_last_field = (format_ += {'%', DirectiveFor(c, count)}).size();
    } else if (c == '\'') {
      is_quoted = !is_quoted;
    } else {
      format_.append(c == '%' ? 2 : 1, c);
    }
    rest.remove_prefix(count);
  }
}

std::string DatePattern::ToIso(std::string_view cell) const {
  const std::string text(cell);
  std::tm time{};
  time.tm_year = 70;  // What a pattern leaves out is that of 1970-01-01.
  time.tm_mday = 1;
  const char* rest = strptime(text.c_str(), format_.c_str(), &time);
  if (rest == nullptr) throw DataError(Quote(cell) + " is not a date like " + Quote(pattern_));
  std::array<char, 80> iso{};
  std::snprintf(iso.data(), iso.size(), "%04d-%02d-%02d %02d:%02d:%02d", time.tm_year + 1900,
                time.tm_mon + 1, time.tm_mday, time.tm_hour, time.tm_min, time.tm_sec);
  return iso.data() + std::string(rest);
}

}  // namespace sparsel1
