#include "sparsel1/text.h"

#include <utf8.h>

#include <array>
#include <charconv>
#include <cmath>

#include "support/scan_number.h"

namespace sparsel1 {
namespace {

template <class... Format>
std::string ToChars(double value, Format... format) {
  std::array<char, 40> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, format...).ptr};
}

}  // namespace

std::string FormatNumber(double value) {
  const bool is_count = std::abs(value) < 1e15 && value == std::trunc(value);
  return is_count ? ToChars(value, std::chars_format::fixed) : ToChars(value);
}

std::string FormatNumber(double value, int significant_digits) {
  return ToChars(value, std::chars_format::general, significant_digits);
}

std::optional<double> ParseNumber(std::string_view text) {
  double value = 0;
  if (text.empty() || ScanNumber(text.begin(), text.end(), value) != text.end())
    return std::nullopt;
  return value;
}

bool IsUtf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string Quote(std::string_view text) {
  constexpr std::size_t kMaxBytes = 40;
  constexpr std::string_view kHexDigits = "0123456789abcdef";
  std::string quoted = "'";
  for (const char character : text.substr(0, kMaxBytes)) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte < ' ' || byte == 0x7f) {
      quoted += {'\\', 'x', kHexDigits[byte / 16], kHexDigits[byte % 16]};
    } else {
      quoted += character;
    }
  }
  return utf8::replace_invalid(quoted) + (text.size() > kMaxBytes ? "...'" : "'");
}

std::string QuoteList(const std::vector<std::string>& items) {
  constexpr std::size_t kMaxListed = 8;
  std::string list;
  for (std::size_t k = 0; k < std::min(items.size(), kMaxListed); ++k) {
    if (k > 0) list += k + 1 == items.size() ? " and " : ", ";
    list += Quote(items[k]);
  }
  return items.size() > kMaxListed ? list + " and more" : list;
}

std::string EscapeField(std::string_view text) {
  constexpr std::string_view kSpecial = "\t\n\r\\";
  constexpr std::string_view kLetters = "tnr\\";
  std::string escaped;
  for (const char character : text) {
    const std::size_t special = kSpecial.find(character);
    if (special != std::string_view::npos) escaped += '\\';
    escaped += special != std::string_view::npos ? kLetters[special] : character;
  }
  return escaped;
}

}  // namespace sparsel1
