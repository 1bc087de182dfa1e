#pragma once

#include "objective/penalty.h"
#include "objective/row_sums.h"

namespace sparsel1 {

// Weights with what one pass over the rows says about them.
struct Point {
  Vector weights;
  LossSums sums;
  double objective = 0;

  Point() = default;
  Point(const Vector& at, const RowSums& rows, const Penalty& penalty, Derivatives wanted)
      : Point(at, rows.Evaluate(at, wanted), penalty) {}
  Point(Vector at, LossSums there, const Penalty& penalty)
      : weights(std::move(at)),
        sums(std::move(there)),
        objective(sums.loss + penalty.Value(weights)) {}

  [[nodiscard]] Vector Subgradient(const Penalty& penalty) const {
    return Vector::NullaryExpr(weights.size(), [&](Eigen::Index j) {
      return penalty[j].Subgradient(weights[j], sums.gradient[j]);
    });
  }
};

inline std::int64_t CountNonzeros(const Vector& weights, const Penalty& penalty) {
  return (weights.tail(weights.size() - penalty.first_feature()).array() != 0).count();
}

}  // namespace sparsel1
