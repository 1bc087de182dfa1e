#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "data/row_matrix.h"

namespace sparsel1 {

// By value, unlike the standard ones, which keeps loops over them free of branches.
inline double Lesser(double a, double b) { return a < b ? a : b; }
inline double Greater(double a, double b) { return a > b ? a : b; }
inline double Clamp(double value, double low, double high) {
  return Lesser(high, Greater(low, value));
}

// S(value, threshold) = sgn(value) · max(|value| − threshold, 0)
inline double SoftThreshold(double value, double threshold) {
  return value - Clamp(value, -threshold, threshold);
}

// One coordinate's share of the elastic net, l1 |w| + l2/2 w², and its bounds, which include 0.
struct CoordinatePenalty {
  double l1 = 0;
  double l2 = 0;
  double lower = -std::numeric_limits<double>::infinity();
  double upper = std::numeric_limits<double>::infinity();

  [[nodiscard]] double Value(double weight) const {
    return l1 * std::abs(weight) + 0.5 * l2 * weight * weight;
  }
  [[nodiscard]] double Confine(double weight) const { return Clamp(weight, lower, upper); }
  [[nodiscard]] bool is_bounded() const { return std::isfinite(lower) || std::isfinite(upper); }
  [[nodiscard]] CoordinatePenalty Times(double factor) const {
    return {factor * l1, factor * l2, lower, upper};
  }

  // How hard the loss pulls a zero weight in a direction that is open to it.
  [[nodiscard]] double Pull(double loss_gradient) const {
    return Greater(upper > 0 ? -loss_gradient : 0, lower < 0 ? loss_gradient : 0);
  }

  // The minimum-norm subgradient of loss + penalty, which is zero exactly at the optimum.
  [[nodiscard]] double Subgradient(double weight, double loss_gradient) const {
    const double slope = weight == 0 ? SoftThreshold(loss_gradient, l1)
                                     : loss_gradient + l2 * weight + std::copysign(l1, weight);
    const double blocked_below = weight <= lower ? Lesser(slope, 0) : slope;
    return weight >= upper ? Greater(blocked_below, 0) : blocked_below;
  }

  // argmin over u of  gradient (u − weight) + curvature/2 (u − weight)² + Value(u)
  [[nodiscard]] double Minimize(double weight, double gradient, double curvature) const {
    return Confine(SoftThreshold(curvature * weight - gradient, l1) / (curvature + l2));
  }

  // How much that model falls from `weight` to its minimum.
  [[nodiscard]] double Gain(double weight, double gradient, double curvature) const {
    const double best = Minimize(weight, gradient, curvature);
    const double step = best - weight;
    return Value(weight) - Value(best) - step * (gradient + 0.5 * curvature * step);
  }
};

// A solver's coordinates are the intercept, if there is one, and then the features.
class Penalty {
 public:
  // The terms are those at λ = 1: the same for every feature, unless `each` has every coordinate's.
  Penalty(bool has_intercept, CoordinatePenalty all, std::vector<CoordinatePenalty> each = {})
      : first_feature_(has_intercept ? 1 : 0), all_(all), each_(std::move(each)) {}

  void set_lambda(double lambda) { lambda_ = lambda; }
  [[nodiscard]] bool has_intercept() const { return first_feature_ > 0; }
  [[nodiscard]] Index first_feature() const { return first_feature_; }
  // Every feature's term, if they are all the same.
  [[nodiscard]] std::optional<CoordinatePenalty> uniform() const {
    return each_.empty() ? std::optional(all_.Times(lambda_)) : std::nullopt;
  }
  // The term of a feature that has no scale, factor or bounds of its own.
  [[nodiscard]] CoordinatePenalty usual() const { return all_.Times(lambda_); }
  [[nodiscard]] CoordinatePenalty operator[](std::int64_t coordinate) const {
    if (coordinate < first_feature_) return {};
    return (each_.empty() ? all_ : each_[coordinate]).Times(lambda_);
  }

  // The penalty on these coordinates alone, in this order.
  [[nodiscard]] Penalty Restrict(std::span<const Index> coordinates) const {
    Penalty restricted(has_intercept(), all_);
    restricted.lambda_ = lambda_;
    if (each_.empty()) return restricted;
    restricted.each_.reserve(coordinates.size());
    for (const Index j : coordinates) restricted.each_.push_back(each_[j]);
    return restricted;
  }

  template <class Weights>
  [[nodiscard]] double Value(const Weights& weights) const {
    double sum = 0;
    for (std::int64_t j = first_feature_; j < std::ssize(weights); ++j)
      sum += (*this)[j].Value(weights[j]);
    return sum;
  }

  template <class Weights>
  [[nodiscard]] Weights Confine(Weights weights) const {
    if (each_.empty() && !all_.is_bounded()) return weights;
    for (std::int64_t j = first_feature_; j < std::ssize(weights); ++j)
      weights[j] = (*this)[j].Confine(weights[j]);
    return weights;
  }

  // w + momentum (w − previous), except that no weight crosses or leaves zero, or passes a bound.
  template <class Weights>
  [[nodiscard]] Weights Extrapolate(Weights weights, const Weights& previous,
                                    double momentum) const {
    for (std::int64_t j = 0; j < std::ssize(weights); ++j) {
      const double ahead = weights[j] + momentum * (weights[j] - previous[j]);
      weights[j] = ahead * weights[j] <= 0 && (*this)[j].l1 > 0 ? 0 : (*this)[j].Confine(ahead);
    }
    return weights;
  }

 private:
  Index first_feature_;
  double lambda_ = 1;
  CoordinatePenalty all_;
  std::vector<CoordinatePenalty> each_;
};

}  // namespace sparsel1
