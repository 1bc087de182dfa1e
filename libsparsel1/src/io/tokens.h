#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string_view>

#include "sparsel1/error.h"
#include "sparsel1/matrix.h"
#include "sparsel1/text.h"

namespace sparsel1 {

// Takes the first word off the text. It is empty at the end.
inline std::string_view TakeToken(std::string_view& text) {
  const auto is_blank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
  const char* begin = std::ranges::find_if_not(text, is_blank);
  const char* end = std::find_if(begin, text.end(), is_blank);
  text = {end, text.end()};
  return {begin, end};
}

// The feature value `text`, which is part of `token`. Throws DataError with the cause alone.
inline double ParseValue(std::string_view token, std::string_view text) {
  const std::optional<double> value = ParseNumber(text);
  if (!value) {
    const bool has_comma = text.contains(',');
    throw DataError(
        "the value in " + Quote(token) + " is not a number" +
        (has_comma ? "; write decimals with a point, and put blanks between pairs" : ""));
  }
  if (!std::isfinite(*value)) throw DataError("the value in " + Quote(token) + " is not finite");
  if (std::abs(*value) > kMaxMagnitude) {
    throw DataError("the value in " + Quote(token) + " is beyond the limit of " +
                    FormatNumber(kMaxMagnitude));
  }
  return *value;
}

inline FeatureId ParseFeature(std::string_view token, std::string_view text) {
  FeatureId feature = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), feature);
  if (text.empty() || stop != text.data() + text.size()) {
    throw DataError("the index in " + Quote(token) + " is not a whole number >= 0");
  }
  if (error != std::errc() || feature > kMaxFeature) {
    throw DataError("the index in " + Quote(token) + " is beyond the limit of 2^63 - 1");
  }
  return feature;
}

// A whole number from `least` to `most`, which the message calls `what`.
inline std::int64_t ParseCount(std::string_view token, const char* what, std::int64_t least,
                               std::int64_t most) {
  const double number = ParseNumber(token).value_or(std::nan(""));
  if (!(number >= static_cast<double>(least) && number <= static_cast<double>(most)) ||
      number != std::trunc(number)) {
    throw DataError(std::string(what) + " must be a whole number from " + std::to_string(least) +
                    " to " + std::to_string(most) + ", got " + Quote(token));
  }
  return static_cast<std::int64_t>(number);
}

}  // namespace sparsel1
