#include <gtest/gtest.h>

#include <cmath>

#include "batch/brent.h"
#include "batch/newton/quadratic_solver.h"

namespace sparsel1 {
namespace {

TEST(Brent, FindsAMinimumFarFromTheGuess) {
  for (const double guess : {1e-6, 1.0, 1e6}) {
    EXPECT_NEAR(MinimizeAlongRay([](double t) { return std::pow(t - 3, 2); }, guess), 3, 2e-3);
    EXPECT_NEAR(MinimizeAlongRay([](double t) { return std::abs(t - 3); }, guess), 3, 2e-3);
  }
}

TEST(Brent, StaysAtZeroIfTheFunctionOnlyRises) {
  EXPECT_EQ(MinimizeAlongRay([](double t) { return t; }, 1), 0);
}

TEST(QuadraticSolver, MovesWeightOffTwoColumnsOntoTheirSum) {
  // The third column is the sum of the others, so it does their work at half the penalty.
  const Eigen::MatrixXd hessian{{1, 0, 1}, {0, 1, 1}, {1, 1, 2}};
  QuadraticSolver solver(hessian, 1e-12);
  solver.SetPenalties(std::vector<CoordinatePenalty>(3, {.l1 = 0.1}));
  const Vector best = solver.Minimize(Vector{{1, 1, 0}}, Vector::Zero(3));
  EXPECT_EQ(best[0], 0);
  EXPECT_EQ(best[1], 0);
  EXPECT_NEAR(best[2], 0.95, 1e-9);
}

}  // namespace
}  // namespace sparsel1
