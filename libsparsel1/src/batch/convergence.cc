#include "batch/convergence.h"

#include <limits>

namespace sparsel1 {

Survey ToSurvey(LossSums sums) {
  constexpr double kRounding = 1e-14;
  constexpr double kLeastCurvature = 1e-300;  // Keeps 0/0 out of columns without non-zeros.
  sums.curvature = sums.curvature.cwiseMax(kLeastCurvature);
  for (Eigen::Index j = 1; j < sums.coupling.size(); ++j) {
    sums.gradient[j] -= sums.gradient[0] * sums.coupling[j] / sums.curvature[0];
    sums.curvature[j] =
        CenteredCurvature(sums.curvature[j], sums.coupling[j], sums.curvature[0], kRounding);
  }
  return {std::move(sums.gradient), std::move(sums.curvature)};
}

Violations MeasureViolations(const Vector& weights, const Survey& survey, const Penalty& penalty) {
  Violations violations;
  for (Eigen::Index j = 0; j < weights.size(); ++j) {
    const CoordinatePenalty term = penalty[j];
    if (weights[j] == 0 && std::abs(survey.gradient[j]) <= term.l1) continue;
    const double slope = std::abs(term.Subgradient(weights[j], survey.gradient[j]));
    if (slope == 0) continue;
    const double gain = term.Gain(weights[j], survey.gradient[j], survey.curvature[j]);
    (weights[j] == 0 ? violations.outside_gain : violations.support_gain) += gain;
    violations.imbalance += std::abs(weights[j]) * std::min(slope, term.l1);
  }
  return violations;
}

void ErrorEstimate::Record(double objective, bool exact) {
  objectives_.push_back(objective);
  last_was_exact_ = exact;
}

// Without a penalty, separable data has the infimum 0, which no relative error can approach.
double ErrorEstimate::Scale() const {
  return std::max(
      {objectives_.back(), 1e-12 * objectives_.front(), std::numeric_limits<double>::min()});
}

double ErrorEstimate::FromProgress() const {
  constexpr double kSafety = 1.5;
  constexpr double kNewtonSafety = 10;
  const std::int64_t iterations = std::ssize(objectives_) - 1;
  const auto decrease_over = [&](std::int64_t window) {
    return std::abs(objectives_[iterations - window] - objectives_.back()) / Scale();
  };
  if (iterations == 0) return 1;
  // A start that was next to the optimum needs no third step to show it.
  const double estimate =
      iterations < 3 ? kNewtonSafety * decrease_over(iterations) / static_cast<double>(iterations)
                     : kSafety * decrease_over(std::max<std::int64_t>(3, (iterations + 2) / 3));
  return last_was_exact_ ? std::min(estimate, kNewtonSafety * decrease_over(1)) : estimate;
}

double ErrorEstimate::FromViolations(const Violations& violations) const {
  // A new feature gains more once the others adjust to it: along a collinear direction, in
  // proportion to its violation, which is the root of its gain.
  const double outside = violations.outside_gain / Scale();
  const double from_outside = std::max(10 * outside, 0.1 * std::sqrt(std::max(outside, 0.0)));
  // By convexity the error is at most Σ |subgradient_j| |w_j − w*_j|. Measured, it is 0.03 to 0.3
  // of the imbalance while weights still slide between collinear columns, and then falls faster.
  constexpr double kImbalanceShare = 0.35;
  constexpr double kSettledImbalance = 3e-4;
  const double imbalance = violations.imbalance / Scale();
  return std::max(violations.support_gain / Scale() + from_outside,
                  kImbalanceShare * imbalance * std::min(imbalance / kSettledImbalance, 1.0));
}

double ErrorEstimate::Overall(const Violations& violations) const {
  const double from_violations = FromViolations(violations);
  const bool is_stationary = from_violations < 1e-25;  // Zero but for rounding.
  return std::min(is_stationary ? 0 : std::max(from_violations, FromProgress()), 1.0);
}

}  // namespace sparsel1
