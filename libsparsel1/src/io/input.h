#pragma once

#include <istream>
#include <string>

#include "io/lines.h"
#include "sparsel1/reader.h"
#include "support/buffer.h"

namespace sparsel1 {

enum class Format { kLibsvm, kVowpalWabbit, kCsv, kArff, kMatrixMarket };

// A stream whose first bytes have been read, to tell its format.
struct Input {
  // Throws OptionError if an option does not apply to that format.
  Input(std::istream& stream, const ReadSettings& settings);

  // These can be learned from piece by piece.
  [[nodiscard]] bool is_row_by_row() const {
    return format == Format::kLibsvm || format == Format::kVowpalWabbit;
  }
  // All of it as UTF-8, without a byte-order mark, and ending with a line break.
  std::string_view ReadAll(const ReadSettings& settings);
  void Release() { std::exchange(all_, {}); }

  std::istream& rest;
  std::string head;
  Format format = Format::kLibsvm;

 private:
  Buffer<char> all_;
};

Dataset ReadData(Input& input, const ReadSettings& settings);

}  // namespace sparsel1
