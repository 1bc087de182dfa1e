#include "data/targets.h"
#include "objective/local_row_sums.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

class RowSumsTest : public ::testing::Test {
 protected:
  const Dataset data =
      RandomProblem({.num_rows = 601, .num_features = 12, .weighted = true}).ToDataset();
  const RowLoss loss{Loss::kLogistic, Targets(data, {.classes = {"-1", "1"}}), data.weights()};
  ThreadTeam team{2};
  const LocalRowSums rows{data.features(), loss, true, team};
  const Vector weights = Vector::LinSpaced(13, -1, 1.5);
};

TEST_F(RowSumsTest, DerivativesMatchFiniteDifferences) {
  constexpr double kStep = 1e-5;
  const LossSums sums = rows.Evaluate(weights, Derivatives::kGradientAndCurvature);
  for (Index j = 0; j < weights.size(); ++j) {
    const Vector step = kStep * Vector::Unit(weights.size(), j);
    const LossSums above = rows.Evaluate(weights + step, Derivatives::kGradient);
    const LossSums below = rows.Evaluate(weights - step, Derivatives::kGradient);
    EXPECT_NEAR(sums.gradient[j], (above.loss - below.loss) / (2 * kStep), 1e-9);
    EXPECT_NEAR(sums.curvature[j], (above.gradient[j] - below.gradient[j]) / (2 * kStep), 1e-9);
    EXPECT_NEAR(sums.coupling[j], (above.gradient[0] - below.gradient[0]) / (2 * kStep), 1e-9);
  }
}

TEST_F(RowSumsTest, TheLossAlongALineMatchesAFullPass) {
  const Vector direction = weights.reverse();
  EXPECT_NEAR(rows.LossAlong(weights, direction)(0.3),
              rows.Evaluate(weights + 0.3 * direction, Derivatives::kNone).loss, 1e-14);
}

TEST_F(RowSumsTest, RestrictingEqualsZeroingTheOtherWeights) {
  const std::vector<Index> kept{0, 7, 2, 12};
  Vector sparse = Vector::Zero(weights.size());
  sparse(kept) = weights(kept);
  const LossSums all = rows.Evaluate(sparse, Derivatives::kGradient);
  const LossSums some = rows.Restrict(kept)->Evaluate(weights(kept), Derivatives::kGradient);
  EXPECT_NEAR(some.loss, all.loss, 1e-14);
  EXPECT_TRUE(some.gradient.isApprox(all.gradient(kept), 1e-13));
}

TEST_F(RowSumsTest, RestrictingWithoutACopyGivesTheSameSums) {
  const LocalRowSums frugal{data.features(), loss, true, team, /*max_copy=*/0};
  const std::vector<Index> kept{0, 7, 2, 12};
  const auto masked = frugal.Restrict(kept);
  EXPECT_EQ(masked->work_per_pass(), rows.work_per_pass());
  const LossSums sums = masked->Evaluate(weights(kept), Derivatives::kGradientAndCurvature);
  const LossSums copied =
      rows.Restrict(kept)->Evaluate(weights(kept), Derivatives::kGradientAndCurvature);
  EXPECT_TRUE(sums.gradient.isApprox(copied.gradient, 1e-13));
  EXPECT_TRUE(sums.curvature.isApprox(copied.curvature, 1e-13));
}

}  // namespace
}  // namespace sparsel1::testing
