#include <cmath>
#include <numbers>

#include "sparsel1/fit.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

// Each test runs for the default, for each engine alone, and for LBFGS*.
class ClosedForm : public ::testing::TestWithParam<std::string> {
 protected:
  static Model FitWith(const Dataset& data, Options options) {
    options.Set(GetParam() == "lbfgs-star" ? "solver" : "engine", GetParam());
    return Fit(data, options.Set("tolerance", 1e-12));
  }
  static void ExpectOptimumOfT(const Model& model, FeatureId feature = 1) {
    EXPECT_NEAR(model.Weight(feature), kWeightOfT, 1e-5);
    EXPECT_NEAR(model.intercept(), kInterceptOfT, 1e-5);
  }
};

INSTANTIATE_TEST_SUITE_P(Solvers, ClosedForm,
                         ::testing::Values("auto", "newton", "quasi-newton", "lbfgs-star"));

TEST_P(ClosedForm, FixtureTHasItsKnownOptimum) {
  const Model model = FitWith(Parse(kFixtureT), {{"c", 2.0}});
  ExpectOptimumOfT(model);
  EXPECT_NEAR(model.summary().objective * 16, 10.585012, 1e-6);
  EXPECT_EQ(model.summary().lambda, 1.0 / 16);
}

TEST_P(ClosedForm, LambdaIsOneOverCTimesTheTotalWeight) {
  const Model model = FitWith(Parse(kFixtureT), {{"lambda", 1.0 / 16}});
  ExpectOptimumOfT(model);
  EXPECT_EQ(model.summary().c(), 2);
}

TEST_P(ClosedForm, AStrongPenaltyLeavesExactZeros) {
  for (const double c : {0.01, 0.99, 1.0}) {
    const Model model = FitWith(Parse(kFixtureT), {{"c", c}});
    EXPECT_TRUE(model.coefficients().empty()) << c;
    EXPECT_NEAR(model.summary().objective, std::numbers::ln2, 1e-15);
    EXPECT_TRUE(model.summary().converged());
  }
}

TEST_P(ClosedForm, TheInterceptIsNotPenalised) {
  std::string text;
  for (int row = 0; row < 100; ++row) text += row < 10 ? "1 1:1\n" : "0 2:1\n";
  const Model model = FitWith(Parse(text), {{"lambda", 1e6}});
  EXPECT_TRUE(model.coefficients().empty());
  EXPECT_NEAR(model.intercept(), -2.197225, 1e-6);
}

TEST_P(ClosedForm, WithoutAnInterceptOnlyTheRowsWithTheFeatureCount) {
  const Model model = FitWith(Parse(kFixtureT), {{"c", 2.0}, {"intercept", false}});
  EXPECT_NEAR(model.Weight(1), std::log(5.0 / 3), 1e-5);  // 4 p − 3 + 1/C = 0
  EXPECT_EQ(model.intercept(), 0);
}

TEST_P(ClosedForm, WithoutAPenaltyTheFitIsTheLogOddsRatio) {
  EXPECT_NEAR(FitWith(Parse(kFixtureT), {{"lambda", 0.0}}).Weight(1), std::log(9.0), 1e-5);
}

TEST_P(ClosedForm, WeightsActAsRepeatedRows) {
  ExpectOptimumOfT(
      FitWith(Parse("1 cost:3 1:1\n0 1:1\n1\n0 cost:3\n0 cost:0 1:1e6\n"), {{"c", 2.0}}));
}

TEST_P(ClosedForm, AFeatureIndexMayExceed32Bits) {
  const std::string pair = " 4294967297:1\n";
  const std::string text = "1" + pair + "1" + pair + "1" + pair + "0" + pair + "1\n0\n0\n0\n";
  ExpectOptimumOfT(FitWith(Parse(text), {{"c", 2.0}}), 4294967297);
}

TEST(Defaults, ARowWithoutWeightDoesNotMoveTheStandardisation) {
  const Options options{{"c", 2.0}, {"standardize", true}};
  const Model weighted = Fit(Parse("1 cost:3 1:1\n0 1:1\n1\n0 cost:3\n0 cost:0 1:1e6\n"), options);
  // The deviation of ½ halves the penalty, as C = 4 would: P(1 | x = 1) = 11/16.
  EXPECT_NEAR(weighted.Weight(1), 2 * std::log(11.0 / 5), 1e-5);
  EXPECT_NEAR(weighted.Weight(1), Fit(Parse(kFixtureT), options).Weight(1), 1e-9);
}

TEST(Defaults, TheGreaterLabelIsPositiveWhateverTheRowOrder) {
  for (const auto& [low, high] :
       {std::pair{"0", "1"}, {"-1", "1"}, {"1", "2"}, {"9", "10"}, {"no", "yes"}}) {
    std::string text;
    for (const int row : {0, 0, 0, 1, 2, 3, 3, 3}) {
      (text += row % 2 == 0 ? low : high) += row < 2 ? "\n" : " 1:1\n";
    }
    const Model model = Fit(Parse(text), {{"c", 2.0}});
    EXPECT_EQ(model.classes().at(1), high);
    EXPECT_NEAR(model.Weight(1), kWeightOfT, 1e-6);
  }
}

TEST(Defaults, NamingTheOtherClassPositiveFlipsTheSigns) {
  const Model model = Fit(Parse(kFixtureT), {{"c", 2.0}, {"positive", "0"}});
  EXPECT_NEAR(model.Weight(1), -kWeightOfT, 1e-6);
}

TEST(Defaults, ShiftingAFeatureChangesOnlyTheIntercept) {
  for (const double shift : {1e3, 1.7e9}) {
    Problem problem = Problem::FromDataset(Parse(kFixtureT));
    for (Problem::Row& row : problem.rows) row = {{1, shift + (row.empty() ? 0 : 1)}};
    const Model model = Fit(problem.ToDataset(), {{"c", 2.0}});
    EXPECT_TRUE(model.summary().converged());
    EXPECT_NEAR(model.Weight(1), kWeightOfT, 1e-7);
    EXPECT_NEAR(model.intercept(), kInterceptOfT - shift * kWeightOfT, 1e-7 * shift);
  }
}

TEST(Defaults, SeparableDataConverges) {
  const Dataset data = Parse("1 1:1\n0 1:-1\n");
  const Model penalised = Fit(data, {{"c", 100.0}});
  EXPECT_TRUE(penalised.summary().converged());
  EXPECT_NEAR(penalised.Weight(1), std::log(199.0), 1e-5);  // 2 C / (1 + e^w) = 1
  const Model unpenalised = Fit(data, {{"lambda", 0.0}});
  EXPECT_LT(unpenalised.summary().objective, 1e-12);
  EXPECT_LT(unpenalised.summary().iterations, 200);
}

TEST(Defaults, RowsWithoutFeaturesGiveTheBaseRate) {
  EXPECT_NEAR(Fit(Parse("1\n0\n0\n")).intercept(), std::log(0.5), 1e-12);
  EXPECT_TRUE(Fit(Parse("1\n0\n0\n"), {{"intercept", false}}).summary().converged());
}

TEST(Defaults, DataThatCannotBeFittedIsRefusedWithItsPlace) {
  const auto error = [](const std::string& text) { return ErrorOf([&] { Fit(Parse(text)); }); };
  EXPECT_EQ(error("# nothing\n"), "t.svm: there are no rows");
  EXPECT_THAT(error("\n1 1:1\n+1 2:1\n"), HasSubstr("t.svm:2: there is only one class"));
  EXPECT_THAT(error("1 1:1\n\n2:1\n0\n"), HasSubstr("t.svm:3: the row has no label"));
  EXPECT_THAT(error("1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n"), HasSubstr("set the loss to squared"));
  EXPECT_THAT(error("title\n1\n0\n"), HasSubstr("t.svm:1: the label 'title' makes a third class"));
  EXPECT_THAT(error("1\n0\n2.5\n"), HasSubstr("set the loss to squared"));
  EXPECT_THAT(error(RandomProblem({}).ToLibsvm() + "11\n"),
              HasSubstr("t.svm:301: the label '11' occurs only here"));
  EXPECT_THAT(error("1\n0 cost:0\n"), HasSubstr("t.svm:2: every row of class '0' has weight 0"));
  EXPECT_THAT(ErrorOf<OptionError>([] { Fit(Parse(kFixtureT), {{"positive", "yes"}}); }),
              HasSubstr("are '0' and '1'"));
}

}  // namespace
}  // namespace sparsel1::testing
