#pragma once

#include <string>

#include "data/row_matrix.h"
#include "objective/row_loss.h"

namespace sparsel1 {

// A run of rows as a cluster keeps it. It points into the bytes that it was read from.
struct Block {
  std::int64_t num_given_rows = 0;  // Those without weight are counted here, and not kept.
  RowMatrix matrix;
  std::span<const double> labels;
  std::span<const double> weights;  // Empty if all are 1.

  static Block Read(std::string_view bytes);
  // With these columns in place of its own.
  [[nodiscard]] std::string Write(const RowMatrix& columns) const;

  // Rows with the label `positive` are the positive class, if the loss has classes.
  [[nodiscard]] RowLoss LossOf(Loss kind, double positive) const;
  // What RowLoss has divided the weights by.
  [[nodiscard]] double MeanWeight() const;
};

}  // namespace sparsel1
