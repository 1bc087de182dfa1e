#include "table/text_terms.h"

#include <utf8.h>

#include <array>

#include "support/unicode.h"
#include "table/cells.h"

namespace sparsel1 {
namespace {

// What a character becomes: itself in lower case, or a blank.
template <bool kWords>
char32_t Normal(char32_t character) {
  if (!kWords) return IsSpace(character) || character < ' ' ? ' ' : ToLower(character);
  if (character == '\'' || character == U'’') return '\'';
  return IsWordCharacter(character) ? ToLower(character) : ' ';
}

template <bool kWords>
std::array<char, 0x80> NormalAscii() {
  std::array<char, 0x80> table{};
  for (char32_t c = 0; c < table.size(); ++c) table[c] = static_cast<char>(Normal<kWords>(c));
  return table;
}

}  // namespace

template <bool kWords>
void TextTerms::Normalize(std::string_view text) {
  static const std::array<char, 0x80> ascii = NormalAscii<kWords>();
  normal_.resize(2 * text.size() + 1);  // A few lower-case letters take more bytes.
  starts_.resize(text.size() + 2);
  char* const begin = normal_.data();
  char* out = begin;
  std::size_t* start = starts_.data();
  bool after_blank = true;
  for (const char* in = text.data(), * const end = in + text.size(); in != end;) {
    const auto byte = static_cast<unsigned char>(*in);
    char32_t character = byte < 0x80 ? ascii[*in++] : Normal<kWords>(utf8::next(in, end));
    if (kWords && character == '\'') {
      const bool is_inside = !after_blank && in != end && IsWordCharacter(utf8::peek_next(in, end));
      character = is_inside ? '\'' : ' ';
    }
    // Without branches, which the ends of words would make unpredictable.
    const bool is_blank = character == ' ';
    const bool is_kept = !(is_blank & after_blank);
    *start = out - begin;
    start += static_cast<int>(is_kept & (!kWords | after_blank));
    if (character < 0x80) {
      *out = static_cast<char>(character);
      out += static_cast<int>(is_kept);
    } else {
      out = utf8::append(character, out);
    }
    after_blank = is_blank;
  }
  *start++ = out - begin + (kWords && !after_blank ? 1 : 0);
  starts_.resize(start - starts_.data());
}

const std::vector<std::string_view>& TextTerms::Of(std::string_view text,
                                                   const TableColumn& column) {
  const bool is_words = column.type == ColumnType::kWords;
  try {
    is_words ? Normalize<true>(text) : Normalize<false>(text);
  } catch (const utf8::exception&) {
    RefuseBytes(text);
  }
  const std::size_t count = starts_.size() - 1;
  const std::size_t longest = std::min<std::size_t>(column.gram_length, count);
  terms_.clear();
  for (std::size_t length = is_words ? 1 : longest; 0 < length && length <= longest; ++length) {
    for (std::size_t k = 0; k + length <= count; ++k) {
      terms_.emplace_back(normal_.data() + starts_[k],
                          starts_[k + length] - starts_[k] - (is_words ? 1 : 0));
    }
  }
  return terms_;
}

}  // namespace sparsel1
