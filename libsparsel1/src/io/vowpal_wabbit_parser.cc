#include <array>

#include "io/input.h"
#include "io/parsed_lines.h"
#include "io/tokens.h"
#include "support/hash.h"
#include "support/unicode.h"

namespace sparsel1 {
namespace {

// "label importance base tag", of which any tail of the numbers may be left out. A tag starts with
// a quote or touches the bar.
void ParseLabel(std::string_view text, bool has_bar, ParsedLines& parsed) {
  const char* const bar = text.end();
  std::array<std::string_view, 3> words;
  std::size_t count = 0;
  for (std::string_view word = TakeToken(text); !word.empty(); word = TakeToken(text)) {
    if (word.starts_with('\'') || (has_bar && word.end() == bar)) break;
    if (word.find_first_of(",:") != std::string_view::npos) {
      throw DataError(
          Quote(word) +
          " is not one label; multi-label, cost-sensitive and bandit data cannot be read");
    }
    if (count == words.size()) throw DataError("expected a bar before " + Quote(word));
    words[count++] = word;
  }
  parsed.labels.Add(words[0]);
  for (std::size_t k = 1; k < count; ++k) {
    if (!ParseNumber(words[k])) {
      throw DataError("expected a number or a bar after the label, got " + Quote(words[k]) +
                      "; a tag starts with ' or touches the bar");
    }
    k == 1 ? parsed.SetWeight(ParseValue(words[k], words[k]))
           : parsed.SetOffset(ParseValue(words[k], words[k]));
  }
}

// "name:value", where the value is 1 unless given.
std::pair<std::string_view, double> SplitPair(std::string_view token) {
  const std::size_t colon = token.find(':');
  if (colon == std::string_view::npos) return {token, 1};
  return {token.substr(0, colon), ParseValue(token, token.substr(colon + 1))};
}

// "city:paris" is one name. What starts like a number has to be one, so that "1,5" is refused.
bool HasWordForValue(std::string_view token) {
  const std::size_t colon = token.find(':');
  if (colon == std::string_view::npos || colon + 1 == token.size()) return false;
  const char first = token[colon + 1];
  return !IsDigit(first) && first != '-' && first != '+' && first != '.' &&
         !ParseNumber(token.substr(colon + 1));
}

// The text after one bar. A namespace's name touches the bar, and its value scales its features.
void ParseNamespace(std::string_view text, ParsedLines& parsed) {
  constexpr std::size_t kMaxNamespaceBytes = 256;  // Each of its features repeats it.
  const bool is_named = !text.empty() && text[0] != ' ' && text[0] != '\t';
  const auto [space, scale] = SplitPair(is_named ? TakeToken(text) : "");
  if (space.size() > kMaxNamespaceBytes) {
    throw DataError("the namespace " + Quote(space) + " is longer than the limit of " +
                    std::to_string(kMaxNamespaceBytes) + " bytes");
  }
  std::string& bytes = parsed.name_bytes;
  int num_nameless = 0;
  for (std::string_view token = TakeToken(text); !token.empty(); token = TakeToken(text)) {
    const bool is_word = HasWordForValue(token);  // Vowpal Wabbit does not scale those.
    auto [name, value] = is_word ? std::pair(token, 1.0) : SplitPair(token);
    if (!is_word) value *= scale;
    if (std::abs(value) > kMaxMagnitude)
      throw DataError("the value in " + Quote(token) + " is beyond the limit once scaled");
    const std::size_t begin = bytes.size();
    if (!space.empty()) (bytes += space) += '^';
    name.empty() ? bytes += std::to_string(num_nameless++) : bytes += name;
    const FeatureId feature = HashName(std::string_view(bytes).substr(begin));
    parsed.names.push_back({feature, bytes.size(), parsed.num_lines});
    parsed.rows.Add(feature, value);
  }
}

}  // namespace

void ParseVowpalWabbit(std::string_view text, ParsedLines& parsed) {
  const bool is_utf8 = IsUtf8(text);
  for (; !text.empty(); ++parsed.num_lines) {
    std::string_view line = WithoutByteOrderMark(TakeLine(text));
    if (Trim(line).empty() || Trim(line).starts_with('#')) continue;
    if (!is_utf8 && !IsUtf8(line))
      throw DataError("this is not UTF-8 text; save the file as UTF-8");
    std::size_t bar = line.find('|');
    ParseLabel(line.substr(0, bar), bar != std::string_view::npos, parsed);
    while (bar != std::string_view::npos) {
      line.remove_prefix(bar + 1);
      bar = line.find('|');
      ParseNamespace(line.substr(0, bar), parsed);
    }
    parsed.rows.EndRow();  // A word that is repeated counts twice.
    parsed.row_lines.push_back(parsed.num_lines);
  }
}

}  // namespace sparsel1
