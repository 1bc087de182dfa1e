#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "sparsel1/error.h"
#include "support/unicode.h"

namespace sparsel1 {

// One line's values. Unlike CSV's, they take either quote, and escapes with a backslash.
class ArffLine {
 public:
  explicit ArffLine(std::string_view text) : rest_(text) {}

  bool AtEnd() {
    rest_ = Trim(rest_);
    return rest_.empty() || rest_[0] == '%';
  }

  bool Take(char wanted) {
    if (AtEnd() || rest_[0] != wanted) return false;
    rest_.remove_prefix(1);
    return true;
  }

  // A quoted value, or the text up to one of `ends`. It lasts until the next call.
  std::string_view TakeValue(std::string_view ends) {
    if (AtEnd()) return {};
    const char quote = rest_[0];
    if (quote != '\'' && quote != '"') {
      const std::string_view value(rest_.begin(), std::ranges::find_first_of(rest_, ends));
      rest_.remove_prefix(value.size());
      return Trim(value);
    }
    unescaped_.clear();
    for (std::size_t k = 1; k < rest_.size(); ++k) {
      if (rest_[k] == quote) {
        rest_.remove_prefix(k + 1);
        return Trim(unescaped_);
      }
      const bool is_escape = rest_[k] == '\\' && k + 1 < rest_.size();
      const char c = rest_[is_escape ? ++k : k];
      unescaped_ += is_escape ? Unescape(c) : c;
    }
    throw DataError("a quote is not closed");
  }

 private:
  // Returns the character that a backslash followed by `c` stands for.
  static char Unescape(char c) {
    switch (c) {
      case 'n':
        return '\n';
      case 't':
        return '\t';
      case 'r':
        return '\r';
      default:
        return c;
    }
  }

  std::string_view rest_;
  std::string unescaped_;
};

}  // namespace sparsel1
