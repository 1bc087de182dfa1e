#pragma once

#include <algorithm>

#include "io/csv_records.h"
#include "sparsel1/options.h"

namespace sparsel1 {

using CsvRow = std::vector<std::string>;

struct SampleRow {
  CsvRow cells;
  std::int64_t line;
  std::size_t start;
  std::int64_t next_line;
  std::size_t end;

  [[nodiscard]] std::size_t CountFilled() const {
    return cells.size() - std::ranges::count(cells, "");
  }
};

// The first records under one dialect.
struct CsvSample {
  CsvSample(std::string_view text, const CsvDialect& given);

  [[nodiscard]] double Regularity() const {
    return width < 2 ? 0
                     : static_cast<double>(num_regular) /
                           static_cast<double>(rows.size() + (is_broken ? 1 : 0));
  }

  CsvDialect dialect;
  std::vector<SampleRow> rows;
  std::size_t width = 0;  // The commonest.
  std::size_t num_regular = 0;
  bool is_broken = false;
};

// The sample under the dialect that fits the text best, of those that the options allow.
CsvSample ChooseDialect(std::string_view text, const Options& options);

// What to try when strict quoting fails.
CsvDialect Loosened(CsvDialect dialect);

}  // namespace sparsel1
