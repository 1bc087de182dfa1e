#pragma once

#include <cstdint>
#include <span>

#include "sparsel1/loss.h"
#include "support/buffer.h"
#include "support/thread_team.h"

namespace sparsel1 {

// Each row's loss as a function of its margin z: v loss(y, z + offset).
// The weights v are scaled to a mean of 1, so the objective's loss is the sum over rows, over n.
class RowLoss {
 public:
  // Rows per call that keep a caller's scratch arrays in the first-level cache.
  static constexpr std::int64_t kBlockRows = 512;

  // Classes' targets are ±1. `weights` and `offsets` may be empty. For one class of a multinomial
  // loss this is the logistic loss, with offsets that stand for the other classes.
  RowLoss(Loss kind, Buffer<double> targets, std::span<const double> weights,
          std::span<const double> offsets = {});

  [[nodiscard]] Loss kind() const { return kind_; }
  [[nodiscard]] std::int64_t num_rows() const { return targets_.size(); }
  [[nodiscard]] double target(std::int64_t row) const { return targets_[row]; }
  [[nodiscard]] double weight(std::int64_t row) const {
    return weights_.size() == 0 ? 1.0 : weights_[row];
  }
  [[nodiscard]] std::span<const double> weights() const { return weights_; }
  [[nodiscard]] double offset(std::int64_t row) const {
    return offsets_.size() == 0 ? 0.0 : offsets_[row];
  }
  [[nodiscard]] std::span<double> offsets() { return offsets_; }
  // The intercept that is best when all weights are zero. With offsets, classes get an estimate.
  [[nodiscard]] double BestConstant() const;
  // The root mean square of the slopes when all weights are zero.
  [[nodiscard]] double ResidualScale(bool has_intercept) const;

  // The largest |slope| of a row with weight, apart from that weight.
  [[nodiscard]] double SteepestSlope(std::span<const double> margins) const;

  // The sum over `rows`. The arrays start at rows.begin; the derivatives may both be null.
  double Sum(Range rows, const double* margins, double* slopes = nullptr,
             double* curvatures = nullptr) const;

 private:
  template <Loss kKind>
  double SumPoints(Range rows, const double* margins, double* slopes, double* curvatures) const;

  Loss kind_;
  Buffer<double> targets_;
  Buffer<double> log_targets_;
  Buffer<double> weights_;
  double only_weight_ = 0;  // If there is one besides 0, as in a fold.
  Buffer<double> offsets_;
};

}  // namespace sparsel1
