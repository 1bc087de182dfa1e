#pragma once

#include "io/csv_sample.h"
#include "table/table_plan.h"

namespace sparsel1 {

// How a file's first lines show it to be laid out.
struct CsvLayout {
  CsvDialect dialect;
  TableHead head;
  CsvRow header;               // As written, so that a repeat of it can be told.
  std::string_view body;       // From the first row of data on.
  std::int64_t body_line = 1;  // Counted from 1.
};

// Throws DataError, naming the option that settles it, if the layout is ambiguous.
CsvLayout FindLayout(std::string_view text, const ReadSettings& settings);

}  // namespace sparsel1
