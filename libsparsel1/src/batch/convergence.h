#pragma once

#include <vector>

#include "objective/penalty.h"
#include "objective/row_sums.h"

namespace sparsel1 {

// The loss's first and second derivative along each coordinate, with the intercept following it.
struct Survey {
  Vector gradient;
  Vector curvature;
  std::optional<double> steepest_slope{};  // Of any row, if the engine has that at hand.
};

// Moving feature j with the intercept kept at its best is moving the column x_j − coupling/total,
// where `total` is the intercept's curvature. This is that centred column's curvature.
inline double CenteredCurvature(double curvature, double coupling, double total, double rounding) {
  return std::max(curvature - coupling * coupling / total, rounding * curvature);
}

// Centres the sums if they have a coupling.
Survey ToSurvey(LossSums sums);

// How far a point is from the optimality conditions, in units of the objective.
struct Violations {
  double support_gain = 0;  // What the non-zeros would gain, each moving alone.
  double outside_gain = 0;  // The same for the zeros.
  // Σ |w_j| min(|subgradient_j|, l1): a stalled solver's sign, which curvature can hide.
  double imbalance = 0;

  void operator+=(const Violations& other) {
    support_gain += other.support_gain;
    outside_gain += other.outside_gain;
    imbalance += other.imbalance;
  }
};

Violations MeasureViolations(const Vector& weights, const Survey& survey, const Penalty& penalty);

// Estimates (objective − optimum) / objective. The duality gap is far too loose for this at weak
// penalties, and each measure here is too hopeful on some data, so all of them have to be small.
class ErrorEstimate {
 public:
  explicit ErrorEstimate(double start_objective) : objectives_{start_objective} {}

  // `exact` marks a full Newton step, after which the error is less than the step's own decrease.
  void Record(double objective, bool exact = false);

  // From the decrease over the last third of the iterations, which exceeds the remaining error
  // as long as that shrinks like 1/t² or faster.
  [[nodiscard]] double FromProgress() const;
  [[nodiscard]] double FromViolations(const Violations& violations) const;
  [[nodiscard]] double Overall(const Violations& violations) const;

 private:
  [[nodiscard]] double Scale() const;

  std::vector<double> objectives_;
  bool last_was_exact_ = false;
};

}  // namespace sparsel1
