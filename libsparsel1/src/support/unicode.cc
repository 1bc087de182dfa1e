#include "support/unicode.h"

#include <utf8.h>

#include <algorithm>
#include <boost/spirit/home/support/char_encoding/unicode/query.hpp>

#include "sparsel1/text.h"

namespace sparsel1 {

namespace ucd = boost::spirit::ucd;

char32_t ToLower(char32_t character) { return ucd::to_lowercase(character); }

bool IsWordCharacter(char32_t character) {
  return ucd::is_alphanumeric(character) ||
         ucd::get_major_category(character) == ucd::properties::mark;
}

bool IsSpace(char32_t character) { return ucd::is_white_space(character); }

std::string FoldCase(std::string_view text) {
  std::string folded(text);
  bool is_ascii = true;
  for (char& character : folded) {
    if (character >= 'A' && character <= 'Z') character += 'a' - 'A';
    is_ascii &= static_cast<unsigned char>(character) < 0x80;
  }
  if (is_ascii || !IsUtf8(text)) return folded;
  std::u32string wide = utf8::utf8to32(text);
  std::ranges::transform(wide, wide.begin(), ToLower);
  return utf8::utf32to8(wide);
}

}  // namespace sparsel1
