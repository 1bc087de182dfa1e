#pragma once

#include <algorithm>
#include <cmath>

#include "sparsel1/loss.h"

namespace sparsel1 {

// One row's loss and its derivatives in the margin.
struct PointLoss {
  double value;
  double slope;
  double curvature;

  static PointLoss At(Loss loss, double margin, double target) {
    if (loss == Loss::kSquared)
      return {0.5 * (margin - target) * (margin - target), margin - target, 1};
    if (loss == Loss::kPoisson) {
      const double mean = std::exp(margin);
      return {mean - target - (target > 0 ? target * (margin - std::log(target)) : 0),
              mean - target, mean};
    }
    const double agreement = margin * target;
    if (loss == Loss::kSquaredHinge) {
      const double shortfall = std::max(1 - agreement, 0.0);
      return {shortfall * shortfall, -2 * target * shortfall, shortfall > 0 ? 2.0 : 0.0};
    }
    if (loss == Loss::kHinge) return {std::max(1 - agreement, 0.0), agreement < 1 ? -target : 0, 0};
    const double e = std::exp(-std::abs(agreement));
    const double larger = 1 / (1 + e);
    return {std::max(-agreement, 0.0) + std::log1p(e),
            -target * (agreement > 0 ? e * larger : larger), e * larger * larger};
  }

  // The slope to step with so that the margin does not fly past its goal, if a slope of 1 moves it
  // by `reach`. This is the implicit update: exact, or for the logistic loss to second order.
  [[nodiscard]] double DampedSlope(Loss loss, double reach) const {
    if (loss == Loss::kHinge) return value < reach ? slope * value / reach : slope;
    const double bend = loss == Loss::kSquared ? 1 : std::max(curvature, 0.1 * std::abs(slope));
    return slope / (1 + reach * bend);
  }
};

}  // namespace sparsel1
