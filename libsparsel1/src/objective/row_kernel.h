#pragma once

#include "objective/row_loss.h"
#include "objective/row_sums.h"

namespace sparsel1 {

// Adds up the loss and its derivatives at one point, over any rows that have the same columns.
// A thread has one, and so does a worker of a cluster. Coordinates are as in RowSums.
class RowKernel {
 public:
  // The weights must outlive it.
  RowKernel(std::span<const double> weights, Index first_feature, Derivatives wanted);

  // The sums for each coordinate: none, the gradient, the curvature too, or also the coupling.
  static int Width(Derivatives wanted, Index first_feature) {
    return wanted == Derivatives::kGradientAndCurvature ? 2 + first_feature
                                                        : static_cast<int>(wanted);
  }

  // The rows' weights count `scale` times.
  void Add(const RowMatrix& matrix, Range rows, const RowLoss& loss, double scale);

  [[nodiscard]] double loss() const { return loss_; }
  // Those of one coordinate lie side by side, so that a non-zero touches one cache line.
  [[nodiscard]] Buffer<double>& sums() { return sums_; }

 private:
  template <int kWidth>
  void AddDerivatives(const RowMatrix& matrix, Range rows, const double* slopes,
                      const double* curvatures, double scale);

  std::span<const double> weights_;
  Index first_feature_;
  int width_;
  double loss_ = 0;
  Buffer<double> sums_;
};

// Takes a kernel's sums apart.
LossSums ToLossSums(double loss, std::span<const double> sums, int width);

}  // namespace sparsel1
