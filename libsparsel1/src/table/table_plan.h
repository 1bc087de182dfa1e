#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sparsel1/reader.h"
#include "table/cells.h"

namespace sparsel1 {

// What a file says of its columns before any row is read.
struct TableHead {
  std::vector<std::string> names;  // Empty where a column has none.
  bool has_header = true;
  std::vector<TableColumn> declared{};  // Their types, if the format has those.
  bool is_header_assumed = false;
  bool points_may_group = false;  // 1.286 may well mean 1286.
};

// The columns of the encoding to be, and which of the file's feeds each.
struct TablePlan {
  std::vector<ColumnPlan> columns;
  std::vector<Index> column_of_field;  // −1 for a field that is passed over.
  // How the cells are spelt: as the options say, or else as the model's training data was.
  Options spelling;
  MissingMarks missing;
  bool points_may_group = false;
  bool follows_model = false;
};

// Throws OptionError if an option names no column, and DataError if the model needs one that is not
// there.
TablePlan PlanTable(const TableHead& head, const ReadSettings& settings);

// The column names that the options or the model expect, in lower case.
std::vector<std::string> ExpectedNames(const ReadSettings& settings);

}  // namespace sparsel1
