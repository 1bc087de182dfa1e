#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sparsel1 {

/// The shortest text that reads back as exactly this number, in any locale alike.
std::string FormatNumber(double value);
std::string FormatNumber(double value, int significant_digits);

/// The whole text as a number. A leading `+`, `nan` and `inf` are accepted.
std::optional<double> ParseNumber(std::string_view text);

bool IsUtf8(std::string_view text);

/// A user's text for a message: in quotes, cut short, and with control characters spelt out.
std::string Quote(std::string_view text);

/// "'a', 'b' and 'c'", or the first few of many.
std::string QuoteList(const std::vector<std::string>& items);

/// For one field of a line: a tab, a line break and a backslash become \t, \n, \r and \\ in it.
std::string EscapeField(std::string_view text);

}  // namespace sparsel1
