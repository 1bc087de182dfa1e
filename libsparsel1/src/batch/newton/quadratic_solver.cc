#include "batch/newton/quadratic_solver.h"

#include <algorithm>

namespace sparsel1 {
namespace {

constexpr double kWorkPerProduct = 0.3;

}  // namespace

QuadraticSolver::QuadraticSolver(Eigen::MatrixXd hessian, double damping)
    : hessian_(std::move(hessian)),
      diagonal_((1 + damping) * hessian_.diagonal()),
      damping_(damping),
      signs_(Vector::Zero(hessian_.rows())),
      factor_(hessian_.rows()) {}

void QuadraticSolver::SetPenalties(std::vector<CoordinatePenalty> penalties) {
  const bool same_ridge =
      std::ranges::equal(penalties, penalties_, {}, &CoordinatePenalty::l2, &CoordinatePenalty::l2);
  penalties_ = std::move(penalties);
  if (same_ridge) return;
  for (Eigen::Index j = 0; j < hessian_.rows(); ++j)
    hessian_(j, j) = std::max(diagonal_[j] + penalties_[j].l2, 1e-280);
  active_.clear();
  signs_.setZero();
  factor_.Clear();
}

// Whether a variable rests where its slope jumps: at zero, or at a bound.
bool QuadraticSolver::IsAtKink(Index j, double value) const {
  return value == 0 || value == penalties_[j].lower || value == penalties_[j].upper;
}

// `slopes` is the gradient of the smooth part at `point`, here and below.
void QuadraticSolver::Sweep(Vector& point, Vector& slopes) {
  for (Eigen::Index j = 0; j < point.size(); ++j) {
    const CoordinatePenalty l1_only{penalties_[j].l1, 0, penalties_[j].lower, penalties_[j].upper};
    const double best = l1_only.Minimize(point[j], slopes[j], hessian_(j, j));
    if (best == point[j]) continue;
    slopes += (best - std::exchange(point[j], best)) * hessian_.col(j);
    work_ += kWorkPerProduct * static_cast<double>(point.size());
  }
}

void QuadraticSolver::Activate(Index j, double sign) {
  factor_.Append(hessian_(active_, j), hessian_(j, j), damping_ * hessian_(j, j));
  active_.push_back(j);
  signs_[j] = sign;
  work_ += 0.5 * kWorkPerProduct * static_cast<double>(active_.size() * active_.size());
}

void QuadraticSolver::Deactivate(std::int64_t position) {
  work_ += 2 * kWorkPerProduct * static_cast<double>(active_.size() * active_.size());
  factor_.Remove(position);
  signs_[active_[position]] = 0;
  active_.erase(active_.begin() + position);
}

// Heads for the minimum with the signs fixed. Each weight that reaches a kink on the way stays
// there.
void QuadraticSolver::DescendOnActiveSet(Vector& point, const Vector& slopes) {
  Vector pull(point.size());
  for (const Index j : active_) pull[j] = -(slopes[j] + penalties_[j].l1 * signs_[j]);
  while (!active_.empty()) {
    Vector direction = pull(active_);
    factor_.Solve(direction);
    double step = 1;
    std::int64_t blocker = -1;
    double resting_place = 0;
    for (std::int64_t k = 0; k < direction.size(); ++k) {
      const Index j = active_[k];
      if (direction[k] == 0) continue;
      const bool meets_zero = penalties_[j].l1 > 0 && direction[k] * signs_[j] < 0;
      const double bound = direction[k] > 0 ? penalties_[j].upper : penalties_[j].lower;
      const double kink = meets_zero ? 0 : bound;
      if (const double to_kink = std::max((kink - point[j]) / direction[k], 0.0); to_kink <= step) {
        step = to_kink;
        blocker = k;
        resting_place = kink;
      }
    }
    point(active_) += step * direction;
    if (blocker < 0) return;
    pull(active_) *= 1 - step;
    point[active_[blocker]] = resting_place;
    Deactivate(blocker);
  }
}

bool QuadraticSolver::ActivateViolators(const Vector& point, const Vector& slopes) {
  const double slack = 1 + 100 * damping_;  // Keeps twins from trading places on rounding alone.
  std::vector<std::pair<double, Index>> violators;
  for (Index j = 0; j < slopes.size(); ++j) {
    const CoordinatePenalty& term = penalties_[j];
    const double excess =
        std::abs(CoordinatePenalty{slack * term.l1, 0, term.lower, term.upper}.Subgradient(
            point[j], slopes[j]));
    if (signs_[j] == 0 && excess > 0) violators.emplace_back(excess / std::sqrt(hessian_(j, j)), j);
  }
  std::ranges::sort(violators, std::greater());
  violators.resize(std::min(violators.size(), 8 + active_.size() / 4));
  for (const auto& [score, j] : violators)
    Activate(j, std::copysign(1.0, point[j] != 0 ? point[j] : -slopes[j]));
  return !violators.empty();
}

Vector QuadraticSolver::Minimize(const Vector& weights, const Vector& gradient) {
  constexpr int kGuessingSweeps = 8;
  constexpr int kMaxRounds = 40;
  Vector start_slopes = gradient;
  for (Eigen::Index j = 0; j < weights.size(); ++j)
    start_slopes[j] += penalties_[j].l2 * weights[j];
  Vector point = weights;
  Vector slopes = start_slopes;
  // A good guess at the support saves most changes to the factor.
  for (int sweep = 0; sweep < kGuessingSweeps && active_.empty(); ++sweep) Sweep(point, slopes);

  for (std::int64_t position = std::ssize(active_) - 1; position >= 0; --position) {
    if (IsAtKink(active_[position], point[active_[position]])) Deactivate(position);
  }
  for (Index j = 0; j < point.size(); ++j) {
    if (IsAtKink(j, point[j])) continue;
    if (signs_[j] == 0) Activate(j, 1);
    signs_[j] = std::copysign(1.0, point[j]);
  }
  for (int round = 1;; ++round) {
    DescendOnActiveSet(point, slopes);
    slopes = start_slopes;
    for (Eigen::Index j = 0; j < point.size(); ++j) {
      if (point[j] == weights[j]) continue;
      slopes += (point[j] - weights[j]) * hessian_.col(j);
      work_ += 2 * kWorkPerProduct * static_cast<double>(point.size());
    }
    if (round == kMaxRounds || !ActivateViolators(point, slopes)) return point;
  }
}

}  // namespace sparsel1
