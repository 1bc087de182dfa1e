#include "online/stabilized/schedule.h"
#include "sparsel1/fit.h"
#include "sparsel1/model_file.h"
#include "sparsel1/stability.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

Dataset Planted() {
  return RandomProblem(
             {.num_rows = 4000, .num_features = 1000, .row_length = 30, .num_true_features = 20})
      .ToDataset();
}

TEST(Stabilized, RecoversAPlantedSupportWithHighSelectionProbabilities) {
  for (const std::string loss : {"logistic", "hinge"}) {
    const Model model =
        ParseModel(SerializeModel(Fit(Planted(), {{"solver", "stabilized"}, {"loss", loss}})));
    for (int j = 0; j < 20; ++j) {
      EXPECT_GT(model.Weight(j) * (j % 2 == 0 ? 1 : -1), 0) << loss << j;
      EXPECT_GT(model.SelectionProbability(j), 0.95);
    }
    EXPECT_LT(model.coefficients().size(), 200) << loss;
    EXPECT_LT(std::ranges::min(model.selection(), {}, &Coefficient::weight).weight, 1);
  }
}

TEST(Stabilized, PurgingIsPermanentAndWaitsForEnoughVotes) {
  const auto stable_sizes = [](const char* min_bursts) {
    std::vector<std::int64_t> sizes;
    Fit(Planted(), {{"solver", "stabilized"}, {"min-bursts", min_bursts}},
        [&](const Progress& progress) { sizes.push_back(progress.active_features); });
    return sizes;
  };
  const std::vector<std::int64_t> prompt = stable_sizes("10");
  EXPECT_TRUE(std::ranges::is_sorted(prompt, std::greater()));
  EXPECT_EQ(prompt.at(0), 1000);
  EXPECT_LT(prompt.at(1), 1000);
  const std::vector<std::int64_t> patient = stable_sizes("50");  // A stage gives at most 20 votes.
  EXPECT_EQ(patient.at(2), 1000);
  EXPECT_LT(patient.at(3), 1000);
}

TEST(Stabilized, TheThreadCountDoesNotChangeTheWeights) {
  const auto fit = [](const char* threads) {
    return Fit(Planted(), {{"solver", "stabilized"}, {"threads", threads}});
  };
  EXPECT_TRUE(std::ranges::equal(fit("1").coefficients(), fit("3").coefficients()));
}

TEST(Stabilized, WorksUntunedOnUnscaledAndTinyData) {
  const Dataset data = Spambase();
  EXPECT_GT(Evaluate(Fit(data, {{"solver", "stabilized"}}), data).accuracy.value(), 0.9);
  EXPECT_GT(Fit(Parse(kFixtureT), {{"solver", "stabilized"}}).Weight(1), 0);
  EXPECT_THAT(ErrorOf([] { Fit(Parse("1 1:2\n0 1:2\n"), {{"solver", "stabilized"}}); }),
              HasSubstr("no feature varies"));
}

TEST(Stabilized, AnnealingRunsFromOneToZero) {
  for (const double annealing : {-5.0, 0.0, 3.0}) {
    EXPECT_DOUBLE_EQ(AnnealingFactor(1, annealing), 1);
    EXPECT_DOUBLE_EQ(AnnealingFactor(0, annealing), 0);
  }
  EXPECT_DOUBLE_EQ(AnnealingFactor(0.3, 0), 0.3);
  EXPECT_GT(AnnealingFactor(0.3, -5), 0.3);
  EXPECT_LT(AnnealingFactor(0.3, 3), 0.3);
}

TEST(Stability, KappaMatchesAHandCount) {
  using Set = std::vector<FeatureId>;
  // 7 of 10 agree, and chance gives (4·3 + 6·7)/100.
  EXPECT_DOUBLE_EQ(CohensKappa(Set{1, 2, 3, 4}, Set{3, 4, 5}, 10).value(),
                   (0.7 - 0.54) / (1 - 0.54));
  EXPECT_FALSE(CohensKappa(Set{}, Set{}, 10));
}

TEST(Stability, StabilizedBeatsShortPeriodTruncationAndTheBatchSolverIsExact) {
  const auto measure = [](const Options& options) {
    return MeasureStability(Planted(), nullptr, options, 3);
  };
  const Stability stabilized = measure({{"solver", "stabilized"}});
  const Stability truncated = measure({{"solver", "truncated-gradient"},
                                       {"lambda", 0.002},
                                       {"period", "5"},
                                       {"passes", "10"},
                                       {"shuffle", true}});
  EXPECT_GT(stabilized.kappa.value(), truncated.kappa.value() + 0.2);
  EXPECT_LT(stabilized.nonzeros, truncated.nonzeros);
  EXPECT_LT(stabilized.error, truncated.error + 0.01);
  EXPECT_GT(measure({{"c", 0.1}}).kappa.value(), 0.99);
}

}  // namespace
}  // namespace sparsel1::testing
