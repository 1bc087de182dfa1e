#include "objective/shared_passes.h"

#include "data/targets.h"
#include "objective/local_passes.h"
#include "objective/local_row_sums.h"
#include "sparsel1/model_file.h"
#include "sparsel1/path.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

TEST(SharedPasses, EachFitGetsTheSumsThatItWouldGetAlone) {
  const Dataset data = RandomProblem({.weighted = true}).ToDataset();
  const RowLoss loss(Loss::kLogistic, Targets(data, {.classes = {"-1", "1"}}), data.weights());
  ThreadTeam team(2);
  SharedPasses passes(std::make_unique<LocalPasses>(data.features(), /*has_intercept=*/true, team));
  for (const int count : {1, 7, 11, 19}) {
    passes.Run(count, [&](int fit) {
      ThreadTeam alone(1);
      std::unique_ptr<RowSums> own =
          std::make_unique<LocalRowSums>(data.features(), loss, true, alone);
      std::unique_ptr<RowSums> shared = passes.RowsFor(loss);
      if (fit % 3 != 0) {
        const std::vector<Index> subset{0, 2 + fit, 30, 1};
        own = own->Restrict(subset);
        shared = shared->Restrict(subset);
      }
      for (int round = 0; round <= fit % 4; ++round) {
        const Vector weights = Vector::LinSpaced(own->num_coordinates(), -0.1 * fit, 0.2 + round);
        const LossSums expected = own->Evaluate(weights, Derivatives::kGradientAndCurvature);
        const LossSums sums = shared->Evaluate(weights, Derivatives::kGradientAndCurvature);
        EXPECT_NEAR(sums.loss, expected.loss, 1e-12);
        EXPECT_TRUE(sums.gradient.isApprox(expected.gradient) &&
                    sums.curvature.isApprox(expected.curvature) &&
                    sums.coupling.isApprox(expected.coupling));
      }
    });
  }
}

TEST(SharedPasses, AFitThatFailsLeavesNoOtherWaiting) {
  const Dataset data = Parse(kFixtureT);
  const RowLoss loss(Loss::kSquared, Targets(data, {.loss = Loss::kSquared}), {});
  ThreadTeam team(1);
  SharedPasses passes(
      std::make_unique<LocalPasses>(data.features(), /*has_intercept=*/false, team));
  const auto fit = [&](int number) {
    if (number == 1) throw DataError("one fails");
    EXPECT_EQ(passes.RowsFor(loss)->Evaluate(Vector::Zero(2), Derivatives::kNone).loss, 0.25);
  };
  EXPECT_EQ(ErrorOf([&] { passes.Run(3, fit); }), "one fails");
}

TEST(OnePass, PathsAndFoldsEqualWarmStartsAndRepeat) {
  const Dataset data = RandomProblem({}).ToDataset();
  for (const char* loss : {"logistic", "squared", "multinomial"}) {
    const Options warm{
        {"loss", loss}, {"cs", "0.02,0.05,0.1,0.2,0.3,0.5,1,2,3,5"}, {"tolerance", 1e-8}};
    const Options shared = Options(warm).Set("schedule", "one-pass");
    const Path expected = FitPath(data, warm);
    const Path path = FitPath(data, shared);
    ASSERT_EQ(path.models.size(), 10);
    for (std::size_t k = 0; k < path.models.size(); ++k)
      EXPECT_NEAR(path.models[k].summary().objective, expected.models[k].summary().objective, 1e-7);
    EXPECT_EQ(SerializeModel(path.models.back()),
              SerializeModel(FitPath(data, shared).models.back()));
    EXPECT_NEAR(CrossValidate(data, shared).scores.back().mean,
                CrossValidate(data, warm).scores.back().mean, 1e-3);
  }
}

}  // namespace
}  // namespace sparsel1::testing
