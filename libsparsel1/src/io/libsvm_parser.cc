#include <algorithm>
#include <cmath>

#include "io/parsed_lines.h"
#include "io/short_numbers.h"
#include "io/tokens.h"
#include "support/scan_number.h"
#include "support/unicode.h"

namespace sparsel1 {
namespace {

bool IsBlank(char c) { return c == ' ' || c == '\t'; }
bool IsLineBreak(char c) { return c == '\n' || c == '\r'; }
bool EndsRow(char c) { return IsLineBreak(c) || c == '#'; }
bool EndsToken(char c) { return IsBlank(c) || EndsRow(c); }

// The final line break stops every scan, so none of them checks for the end of the text.
class Parser {
 public:
  Parser(std::string_view text, ParsedLines& parsed)
      : next_(text.data()),
        end_(text.data() + text.size()),
        token_ends_(text, parsed.scratch),
        parsed_(parsed) {}

  void ParseLines() {
    for (; next_ < end_; ++parsed_.num_lines) {
      // Joined files have several marks.
      next_ = WithoutByteOrderMark(std::string_view(next_, end_)).data();
      if (SkipBlanks()) ParseRow();
      while (!IsLineBreak(*next_)) ++next_;
      next_ += std::string_view(next_, end_).starts_with("\r\n") ? 2 : 1;
    }
  }

 private:
  // Returns whether a token follows on this line.
  bool SkipBlanks() {
    while (IsBlank(*next_)) ++next_;
    return !EndsRow(*next_);
  }

  [[nodiscard]] std::string_view PeekToken() const {
    return {next_, std::find_if(next_, end_, EndsToken)};
  }

  void ParseRow() {
    ParseLabel();
    while (SkipBlanks()) {
      const char* start = next_;
      ParsePlainPairs();
      if (next_ == start) ParseAnyPair();
    }
    if (parsed_.rows.EndRow() && !parsed_.first_line_with_repeats) {
      parsed_.first_line_with_repeats = parsed_.num_lines;
    }
    parsed_.row_lines.push_back(parsed_.num_lines);
  }

  void ParseLabel() {
    std::string_view label = PeekToken();
    for (const char character : label) {
      if (character == ':') {  // The row starts with a pair.
        label = {};
        break;
      }
      if (character == ',' || character == ';') {
        throw DataError(Quote(label) + " is not a label: a LIBSVM line has one label and then " +
                        "index:value pairs, so multi-label files cannot be read");
      }
      if (character == '\0') throw DataError("this is not UTF-8 text; save the file as UTF-8");
    }
    parsed_.labels.Add(label);
    next_ += label.size();
  }

  // Takes pairs while they are usual ones. Leaves anything else, errors included, to ParseAnyPair.
  void ParsePlainPairs() {
    constexpr std::ptrdiff_t kSpareBytes = 80;
    const TokenEnds token_ends = token_ends_;
    const char* const end = end_;
    const char* next = next_;
    char separator = ' ';
    parsed_.rows.AddWhile([&](Entry& entry) {
      if (separator != ' ' || end - next < kSpareBytes) return false;
      const char* stop = token_ends.After(next);
      Digits index = ScanDigits(next);
      if (index.count == kMaxShortDigits) index.Append(ScanDigits(next + index.count));
      const char* colon = next + index.count;
      if (*colon != ':' || index.count == 0 || !EndsToken(*stop)) return false;
      entry.feature = index.value;
      if (!ParseSmallDecimal(colon + 1, stop, entry.value)) {
        double value = 0;
        if (ScanNumber(colon + 1, stop, value) != stop || !(std::abs(value) <= kMaxMagnitude))
          return false;
        entry.value = value;
      }
      next = stop + 1;
      separator = *stop;
      return true;
    });
    next_ = separator == ' ' ? next : next - 1;
  }

  void ParseAnyPair() {
    const std::string_view token = PeekToken();
    next_ += token.size();
    const std::size_t colon = token.find(':');
    if (colon == std::string_view::npos) {
      throw DataError("expected index:value, got " + Quote(token));
    }
    const std::string key = LabelKey(token.substr(0, colon));
    if (key == "qid") return;
    if (key == "cost" || key == "offset") {
      const double value = ParseValue(token, token.substr(colon + 1));
      key == "cost" ? parsed_.SetWeight(value) : parsed_.SetOffset(value);
      return;
    }
    const FeatureId feature = ParseFeature(token, token.substr(0, colon));
    parsed_.rows.Add(feature, ParseValue(token, token.substr(colon + 1)));
  }

  const char* next_;
  const char* end_;
  TokenEnds token_ends_;
  ParsedLines& parsed_;
};

}  // namespace

void ParseLibsvm(std::string_view text, ParsedLines& parsed) { Parser(text, parsed).ParseLines(); }

}  // namespace sparsel1
