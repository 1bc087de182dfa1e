#pragma once

#include <string>
#include <string_view>

namespace sparsel1 {

// In lower case. Text that is not UTF-8 has only its ASCII letters changed.
std::string FoldCase(std::string_view text);

// A letter, a digit or an accent.
bool IsWordCharacter(char32_t character);
bool IsSpace(char32_t character);
char32_t ToLower(char32_t character);

// Without blanks, no-break spaces and control characters at either end.
inline std::string_view Trim(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  const auto is_blank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
  while (!text.empty() && (is_blank(text.front()) || text.starts_with(kNoBreakSpace)))
    text.remove_prefix(is_blank(text.front()) ? 1 : kNoBreakSpace.size());
  while (!text.empty() && (is_blank(text.back()) || text.ends_with(kNoBreakSpace)))
    text.remove_suffix(is_blank(text.back()) ? 1 : kNoBreakSpace.size());
  return text;
}

inline bool IsDigit(char c) { return c >= '0' && c <= '9'; }

inline std::string_view WithoutByteOrderMark(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

}  // namespace sparsel1
