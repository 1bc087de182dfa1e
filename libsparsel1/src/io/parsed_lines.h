#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/label_builder.h"
#include "data/row_block.h"

namespace sparsel1 {

// Some whole lines of a file, parsed. Line numbers count from 0 at the first of them.
struct ParsedLines {
  struct Name {
    FeatureId feature;
    std::size_t end;  // In `name_bytes`, where it follows the one before.
    std::int64_t line;
  };

  // Keeps the memory.
  void Clear() {
    rows.Clear();
    labels.Clear();
    weights.clear();
    offsets.clear();
    row_lines.clear();
    names.clear();
    name_bytes.clear();
    num_lines = 0;
    error.reset();
    first_line_with_repeats.reset();
  }
  // Of the row that has not ended yet.
  void SetWeight(double weight) {
    weights.resize(rows.num_rows() + 1, 1);
    weights.back() = weight;
  }
  void SetOffset(double offset) {
    offsets.resize(rows.num_rows() + 1, 0);
    offsets.back() = offset;
  }

  RowBlock rows;
  LabelBuilder labels;
  std::vector<double> weights;  // Up to the last row that gives one.
  std::vector<double> offsets;  // Likewise.
  std::vector<std::int64_t> row_lines;
  std::vector<Name> names;  // Of each named feature, as often as it occurs.
  std::string name_bytes;
  std::int64_t num_lines = 0;  // On an error, the line that has it.
  std::optional<std::string> error;
  std::optional<std::int64_t> first_line_with_repeats;
  std::vector<std::uint8_t> scratch;
};

// These add to `parsed`, and throw DataError with the cause alone. `text` must end with a line
// break.
void ParseLibsvm(std::string_view text, ParsedLines& parsed);
void ParseVowpalWabbit(std::string_view text, ParsedLines& parsed);

}  // namespace sparsel1
