#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

// The numbers that fill data files, read eight bytes at a time and without a branch for each digit.
// These read past the number's end, so the caller has to have that many bytes to spare.
namespace sparsel1 {

inline constexpr int kMaxShortDigits = 8;
inline constexpr std::array<std::int64_t, kMaxShortDigits + 1> kPowersOfTen = {
    1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000};

inline constexpr std::uint64_t kEachByte = 0x0101010101010101;

inline std::uint64_t LoadWord(const void* bytes) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

// One bit for each byte of a text that is a blank or a control character. Finding the next token
// here does not wait for this one to be read, so the processor works on several at once.
class TokenEnds {
 public:
  TokenEnds(std::string_view text, std::vector<std::uint8_t>& storage) : text_(text.data()) {
    storage.resize(text.size() / 8 + 8);
    std::uint8_t* bits = storage.data();
    for (std::size_t k = 0; k < text.size() / 8; ++k) {
      const std::uint64_t word = LoadWord(text.data() + 8 * k);
      const std::uint64_t marks =
          ~(((word | 0x80 * kEachByte) - (' ' + 1) * kEachByte) | word) & (0x80 * kEachByte);
      bits[k] = static_cast<std::uint8_t>(marks * 0x0002040810204081 >> 56);
    }
    bits_ = bits;
  }

  // Only a guess if there is none within 56 bytes, and at most 64 on.
  [[nodiscard]] const char* After(const char* start) const {
    const auto offset = static_cast<std::size_t>(start - text_);
    return start +
           std::countr_zero(LoadWord(bits_ + offset / 8) >> (offset % 8) | std::uint64_t{1} << 63);
  }

 private:
  const char* text_;
  const std::uint8_t* bits_ = nullptr;
};

struct Digits {
  std::int64_t value;
  int count;

  void Append(Digits more) {
    value = value * kPowersOfTen[more.count] + more.value;
    count += more.count;
  }
};

// These take eight bytes from which '0' has been removed. The first flags at least the first byte
// that is not a digit, and none before it.
inline std::uint64_t NonDigits(std::uint64_t word) {
  return ((word + (0x80 - 10) * kEachByte) | word) & (0x80 * kEachByte);
}
inline std::int64_t JoinDigits(std::uint64_t word) {  // Into numbers of two, four and eight digits.
  word = (word * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
  word = (word * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
  return static_cast<std::int64_t>(word * (std::uint64_t{10'000} << 32 | 1) >> 32);
}

// The leading digits of eight bytes.
inline Digits ScanDigits(const char* text) {
  const std::uint64_t word = LoadWord(text) ^ ('0' * kEachByte);
  const int count = std::countr_zero(NonDigits(word)) / 8;
  if (count == 0) return {0, 0};
  return {JoinDigits(word << 8 * (kMaxShortDigits - count)), count};
}

// Takes one digit, or one digit, a point and up to six more. Returns whether the text is such.
inline bool ParseSmallDecimal(const char* text, const char* end, double& value) {
  const std::ptrdiff_t size = end - text;
  std::uint64_t word = LoadWord(text) ^ ('0' * kEachByte);
  if (size == 1) {
    value = static_cast<double>(word & 0xFF);
    return (word & 0xFF) <= 9;
  }
  if (size < 2 || size > kMaxShortDigits || text[1] != '.') return false;
  word = ((word & ~std::uint64_t{0xFFFF}) | (word & 0xFF) << 8) << 8 * (kMaxShortDigits - size);
  // Both are exact as doubles, so their quotient is correctly rounded.
  value = static_cast<double>(JoinDigits(word)) / static_cast<double>(kPowersOfTen[size - 2]);
  return NonDigits(word) == 0;
}

// Takes an optional minus and then three to eight bytes: digits, with at most one `mark` among
// them. Returns whether the text is such. It has no branch that the sign or the length would
// decide.
inline bool ParseShortCell(std::string_view text, char mark, double& value) {
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  const std::size_t size = text.size() - sign;
  if (size < 3 || size > kMaxShortDigits) return false;
  std::uint64_t word =
      0;  // The last byte comes highest, and those before the first are zero digits.
  for (const std::size_t at : {std::size_t{0}, std::min<std::size_t>(2, size - 2),
                               std::min<std::size_t>(4, size - 2), size - 2}) {
    std::uint16_t pair = 0;
    std::memcpy(&pair, text.data() + sign + at, sizeof pair);
    word |= static_cast<std::uint64_t>(pair ^ 0x3030U) << 8 * (kMaxShortDigits - size + at);
  }
  const std::uint64_t flags = NonDigits(word);
  const int place = std::countr_zero(flags) / 8;
  const bool has_mark = flags != 0 && static_cast<char>((word >> 8 * (place % 8)) ^ '0') == mark;
  const std::uint64_t before = (std::uint64_t{1} << 8 * (place % 8)) - 1;
  word = has_mark ? (word & before) << 8 | (word & ~(before << 8 | 0xFF)) : word;
  const int decimals = has_mark ? kMaxShortDigits - 1 - place : 0;
  value = static_cast<double>(JoinDigits(word) * (1 - 2 * static_cast<int>(sign))) /
          static_cast<double>(kPowersOfTen[decimals]);
  return NonDigits(word) == 0;
}

}  // namespace sparsel1
