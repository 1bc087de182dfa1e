#pragma once

#include "objective/row_sums.h"

namespace sparsel1 {

// The factor L of a positive definite matrix L Lᵀ that gains and loses variables one at a time.
class UpdatableCholesky {
 public:
  explicit UpdatableCholesky(Eigen::Index capacity = 0) : lower_(capacity, capacity) {}

  // `column` holds the new variable's entries against the present ones.
  // Rounding cannot take the squared pivot below `least_pivot`.
  void Append(Vector column, double diagonal, double least_pivot);
  void Remove(Eigen::Index position);
  void Clear() { size_ = 0; }
  // x ← (L Lᵀ)⁻¹ x
  void Solve(Vector& x);

 private:
  Eigen::MatrixXd lower_;
  Eigen::Index size_ = 0;
};

}  // namespace sparsel1
