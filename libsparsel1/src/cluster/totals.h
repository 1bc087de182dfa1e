#pragma once

#include <string>
#include <vector>

#include "batch/screening.h"
#include "data/moments.h"

namespace sparsel1 {

// A class's rows or, for regression, all rows with their weighted mean as the label.
struct LabelTotal {
  double label;
  double weight;
  std::int64_t num_rows;
};

// The features that occur, ascending.
struct Census {
  struct Entry {
    Index feature;
    Tally tally;
  };

  std::vector<Entry> entries;
  std::vector<Moments> moments;  // Empty, or one for each entry.

  void operator+=(const Census& other);
};

// What a reply holds. Whatever its request did not ask for is empty.
struct Totals {
  // Enough to show what is wrong if there are more than two.
  static constexpr std::size_t kMaxLabels = 6;

  struct Counts {
    std::int64_t num_rows = 0;
    std::int64_t num_nonzeros = 0;
    std::int64_t num_workers = 0;
  };

  Counts counts;
  std::vector<LabelTotal> classes;  // The least labels.
  LabelTotal all{};
  Census census;
  // For each point the loss, and then RowKernel's sums within the window.
  std::vector<double> sums;

  void AddLabel(LabelTotal label);
  void AddToAll(LabelTotal some);
  void AddSums(std::span<const double> terms);
  void AddWritten(std::string_view bytes);
  [[nodiscard]] std::string Write() const;
};

}  // namespace sparsel1
