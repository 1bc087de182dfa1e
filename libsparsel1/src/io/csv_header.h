#pragma once

#include "io/csv_sample.h"
#include "sparsel1/reader.h"

namespace sparsel1 {

struct TableStart {
  std::size_t row;  // In the sample. Those before it are titles.
  bool is_header;
};

// Throws DataError if that row could as well be a header as data.
TableStart FindTableStart(const CsvSample& sample, const ReadSettings& settings);

}  // namespace sparsel1
