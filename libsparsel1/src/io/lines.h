#pragma once

// A line ends with LF, CRLF or CR.

#include <algorithm>
#include <string_view>

namespace sparsel1 {

// Takes the first line off `text`, and returns it without its end.
inline std::string_view TakeLine(std::string_view& text) {
  const std::string_view line(
      text.begin(), std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line;
}

// The position after the last LF, or else after the last CR, or else 0.
inline std::size_t EndOfLastLine(std::string_view text) {
  const std::size_t last_feed = text.rfind('\n');
  return (last_feed != std::string_view::npos ? last_feed : text.rfind('\r')) + 1;
}

}  // namespace sparsel1
