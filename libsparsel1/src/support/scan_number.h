#pragma once

#include <fast_float/fast_float.h>

namespace sparsel1 {

// Reads the number that starts at `begin`. Returns its end, or null if there is none.
inline const char* ScanNumber(const char* begin, const char* end, double& value, char mark = '.') {
  if (end - begin > 1 && begin[0] == '+' && begin[1] != '-') ++begin;  // fast_float takes no plus.
  const auto [stop, error] = fast_float::from_chars_advanced(
      begin, end, value, fast_float::parse_options(fast_float::chars_format::general, mark));
  return error == std::errc() ? stop : nullptr;
}

}  // namespace sparsel1
