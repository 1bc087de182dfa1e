#include "sparsel1/fit.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

TEST(Model, UnseenFeaturesCountAsZero) {
  const Model model = Fit(Parse(kFixtureT), {{"c", 2.0}});
  const std::vector<double> probabilities =
      model.Predict(Parse("1:1 999999999:5\n2:7\n0\n"), Prediction::kProbability);
  EXPECT_NEAR(probabilities.at(0), 0.625, 1e-7);
  EXPECT_NEAR(probabilities.at(1), 0.375, 1e-7);
  EXPECT_NEAR(probabilities.at(2), 0.375, 1e-7);
}

TEST(Model, TheLargestWeightsComeByMagnitude) {
  const Model model({.classes = {"0", "1"}}, 0, {{5, 1}, {2, -3}, {9, 2}, {1, 0}});
  EXPECT_THAT(model.Largest(2), ElementsAre(2, 9));
  EXPECT_EQ(model.Largest(10).size(), 3);
}

}  // namespace
}  // namespace sparsel1::testing
