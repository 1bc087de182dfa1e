#pragma once

#include <tsl/robin_map.h>

#include "table/table_plan.h"

namespace sparsel1 {

// The distinct values of a column of categories, text or class labels.
struct Levels {
  // Each in its commonest spelling, and in sort order unless they are very many.
  std::vector<std::string_view> names;
  // For each of the column's words. A missing text or label has none, which is −1.
  std::vector<Index> level_of_word;
  std::int64_t num_missing = 0;
};

Levels FindLevels(const TablePlan& plan, std::size_t column, const Cells& cells);

// Finds the features of an encoding by their column and term.
class TermIndex {
 public:
  explicit TermIndex(const Encoding& encoding);

  // 0 if there is none.
  [[nodiscard]] Index Find(std::size_t column, std::string_view term) const;

 private:
  const Encoding& encoding_;
  std::vector<tsl::robin_map<std::string, Index>> columns_;
};

}  // namespace sparsel1
