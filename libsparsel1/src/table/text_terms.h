#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sparsel1/encoding.h"

namespace sparsel1 {

// Cuts text into lower-case terms. A word is a run of letters and digits, with any apostrophes
// inside it. Among characters, a run of white space counts as one blank.
class TextTerms {
 public:
  // They last until the next call. Throws DataError, with the cause alone, unless it is UTF-8.
  const std::vector<std::string_view>& Of(std::string_view text, const TableColumn& column);

 private:
  template <bool kWords>
  void Normalize(std::string_view text);

  std::string normal_;
  std::vector<std::size_t> starts_;  // Of each word or character in it, and of one more.
  std::vector<std::string_view> terms_;
};

}  // namespace sparsel1
