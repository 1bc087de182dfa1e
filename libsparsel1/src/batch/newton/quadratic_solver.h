#pragma once

#include <vector>

#include "batch/newton/cholesky.h"
#include "objective/penalty.h"

namespace sparsel1 {

// Minimises  gᵀ(u − w) + ½ (u − w)ᵀ H (u − w) + penalty(u)  exactly, for a small dense H, by an
// active-set method. Unlike coordinate descent it is not slowed by collinear columns: along a
// direction where H vanishes it goes straight to the point at which a weight reaches zero.
class QuadraticSolver {
 public:
  QuadraticSolver() = default;
  // H's diagonal is raised by the share `damping`, since H may be singular.
  QuadraticSolver(Eigen::MatrixXd hessian, double damping);

  void SetPenalties(std::vector<CoordinatePenalty> penalties);

  // The factor carries over between calls, so a similar support costs little.
  Vector Minimize(const Vector& weights, const Vector& gradient);
  [[nodiscard]] double work() const { return work_; }

 private:
  [[nodiscard]] bool IsAtKink(Index j, double value) const;
  void Sweep(Vector& point, Vector& slopes);
  void Activate(Index j, double sign);
  void Deactivate(std::int64_t position);
  void DescendOnActiveSet(Vector& point, const Vector& slopes);
  bool ActivateViolators(const Vector& point, const Vector& slopes);

  Eigen::MatrixXd hessian_;  // With the ridge and the damping on its diagonal.
  Vector diagonal_;          // Without the ridge.
  std::vector<CoordinatePenalty> penalties_;
  double damping_ = 0;
  std::vector<Index> active_;
  Vector signs_;  // The side of zero that an active variable keeps to, and 0 for the others.
  UpdatableCholesky factor_;
  double work_ = 0;
};

}  // namespace sparsel1
