#include "batch/newton/cholesky.h"

#include <algorithm>
#include <cmath>

#include "simd/kernels.h"

namespace sparsel1 {

void UpdatableCholesky::Append(Vector column, double diagonal, double least_pivot) {
  FastestKernels().solve_lower({lower_.data(), size_, lower_.rows()}, column.data());
  lower_.row(size_).head(size_) = column;
  lower_(size_, size_) = std::sqrt(std::max(diagonal - column.squaredNorm(), least_pivot));
  ++size_;
}

// Deleting the row leaves one column too many, which plane rotations fold into those after it.
void UpdatableCholesky::Remove(Eigen::Index position) {
  Vector spare = lower_.col(position).head(size_);
  for (Eigen::Index column = 0; column < position; ++column) {
    double* entries = &lower_(0, column);
    std::copy(entries + position + 1, entries + size_, entries + position);
  }
  for (Eigen::Index column = position + 1; column < size_; ++column) {
    const double pivot = std::hypot(lower_(column, column), spare[column]);
    const double cosine = lower_(column, column) / pivot;
    const double sine = spare[column] / pivot;
    const auto old = lower_.col(column).segment(column, size_ - column);
    auto rest = spare.tail(size_ - column);
    lower_.col(column - 1).segment(column - 1, size_ - column) = cosine * old + sine * rest;
    rest = cosine * rest - sine * old;
  }
  --size_;
}

void UpdatableCholesky::Solve(Vector& x) {
  const SquareView lower{lower_.data(), size_, lower_.rows()};
  FastestKernels().solve_lower(lower, x.data());
  FastestKernels().solve_lower_transposed(lower, x.data());
}

}  // namespace sparsel1
