#include "batch/lbfgs_history.h"

#include <vector>

namespace sparsel1 {

void LbfgsHistory::Add(Vector step, Vector gradient_change) {
  // Convexity gives only sᵀy ≥ 0, and H needs it clearly positive.
  if (!(step.dot(gradient_change) > 1e-10 * step.norm() * gradient_change.norm())) return;
  if (size() == capacity_) pairs_.pop_back();
  pairs_.push_front({std::move(step), std::move(gradient_change)});
}

void LbfgsHistory::Move(std::span<const Index> from, std::span<const Index> to) {
  std::vector<Index> old_places;
  std::vector<Index> new_places;
  for (Index before = 0, after = 0; before < std::ssize(from) && after < std::ssize(to);) {
    if (from[before] == to[after]) {
      old_places.push_back(before++);
      new_places.push_back(after++);
    } else {
      ++(from[before] < to[after] ? before : after);
    }
  }
  for (Pair& pair : pairs_) {
    for (Vector* vector : {&pair.step, &pair.gradient_change})
      *vector = Scatter((*vector)(old_places), new_places, static_cast<Index>(to.size()));
  }
}

Vector LbfgsHistory::Direction(const Vector& gradient,
                               const std::function<Vector(const Vector&)>& initial,
                               const Vector* free) const {
  const auto add_masked = [free](Vector& sum, double factor, const Vector& term) {
    if (free == nullptr) {
      sum += factor * term;
    } else {
      sum += factor * term.cwiseProduct(*free);
    }
  };
  const auto masked = [free](const Vector& vector) -> Vector {
    return free == nullptr ? vector : vector.cwiseProduct(*free);
  };

  struct Used {
    const Pair* pair;
    double curvature;  // sᵀy
    double alpha;
  };
  std::vector<Used> used;
  Vector direction = masked(-gradient);
  for (const Pair& pair : pairs_) {
    const double curvature = free == nullptr
                                 ? pair.step.dot(pair.gradient_change)
                                 : pair.step.cwiseProduct(*free).dot(pair.gradient_change);
    if (curvature <= 0) continue;
    used.push_back({&pair, curvature, pair.step.dot(direction) / curvature});
    add_masked(direction, -used.back().alpha, pair.gradient_change);
  }
  direction = masked(initial(direction));
  if (used.empty()) return direction;
  const Vector newest_change = masked(used.front().pair->gradient_change);
  direction *= used.front().curvature / newest_change.dot(initial(newest_change));
  for (; !used.empty(); used.pop_back()) {
    const auto [pair, curvature, alpha] = used.back();
    add_masked(direction, alpha - pair->gradient_change.dot(direction) / curvature, pair->step);
  }
  return direction;
}

}  // namespace sparsel1
