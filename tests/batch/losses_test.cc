#include <cmath>
#include <numeric>

#include "objective/point_loss.h"
#include "sparsel1/fit.h"
#include "sparsel1/metrics.h"
#include "sparsel1/model_file.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

// Labels for any loss, and offsets.
Dataset DataFor(const std::string& loss, const Problem& problem) {
  std::vector<double> labels;
  std::vector<double> offsets;
  for (std::size_t i = 0; i < problem.rows.size(); ++i) {
    const double extra = problem.rows[i].back().first % 2;
    const bool has_two_classes = loss == "logistic" || loss == "squared-hinge";
    const double negative_label = has_two_classes ? 0 : extra;
    labels.push_back(problem.labels[i] > 0 ? 2 : negative_label);
    offsets.push_back(0.1 * (problem.rows[i].front().first % 3));
  }
  return Dataset(problem.ToDataset().features(), Labels(labels), problem.weights, {}, offsets);
}

void ExpectSameWeights(const Model& a, const Model& b, double tolerance) {
  EXPECT_GT(a.CountNonzeros(), 0);
  for (std::size_t k = 0; k < a.outputs().size(); ++k) {
    EXPECT_NEAR(a.intercept(k), b.intercept(k), tolerance);
    for (FeatureId j = 0; j < 40; ++j) EXPECT_NEAR(a.Weight(j, k), b.Weight(j, k), tolerance) << j;
  }
}

class EveryLoss : public ::testing::TestWithParam<std::string> {
 protected:
  static Options Everything() {
    return {{"loss", GetParam()},         {"lambda", 0.01},         {"l1-ratio", 0.8},
            {"standardize", true},        {"tolerance", 1e-11},     {"penalty-factors", "3:0,4:2"},
            {"lower-bounds", "-0.2,5:0"}, {"upper-bounds", "0:0.1"}};
  }
};

INSTANTIATE_TEST_SUITE_P(Losses, EveryLoss,
                         ::testing::Values("logistic", "squared", "squared-hinge", "poisson",
                                           "multinomial"));

TEST_P(EveryLoss, DerivativesMatchFiniteDifferences) {
  const Loss loss = ParseLoss(GetParam());
  for (const double margin : {-2.0, 0.3, 1.7}) {
    const PointLoss above = PointLoss::At(loss, margin + 1e-6, 1);
    const PointLoss below = PointLoss::At(loss, margin - 1e-6, 1);
    EXPECT_NEAR(PointLoss::At(loss, margin, 1).slope, (above.value - below.value) / 2e-6, 1e-8);
    EXPECT_NEAR(PointLoss::At(loss, margin, 1).curvature, (above.slope - below.slope) / 2e-6, 1e-8);
  }
}

TEST_P(EveryLoss, TheSolversAgreeAndKeepToTheBounds) {
  const Dataset data = DataFor(GetParam(), RandomProblem({.weighted = true}));
  const Model newton = Fit(data, Everything().Set("engine", "newton"));
  EXPECT_TRUE(newton.summary().converged());
  ExpectSameWeights(newton, Fit(data, Everything().Set("engine", "quasi-newton")), 1e-4);
  const Model star = Fit(data, Everything().Set("solver", "lbfgs-star").Set("tolerance", 1e-3));
  EXPECT_NEAR(star.summary().objective / newton.summary().objective, 1, 0.02);
  for (const Model* model : {&newton, &star}) {
    for (std::size_t k = 0; k < model->outputs().size(); ++k) {
      EXPECT_LE(model->Weight(0, k), 0.1);
      EXPECT_GE(model->Weight(5, k), 0);
      for (const Coefficient& entry : model->coefficients(k)) EXPECT_GE(entry.weight, -0.2);
    }
  }
}

TEST_P(EveryLoss, WideProblemsEndWithinTheTolerance) {
  const Dataset data = DataFor(
      GetParam(),
      RandomProblem({.num_rows = 5000, .num_features = 9000, .row_length = 60, .skewed = true}));
  const Options options{{"loss", GetParam()}, {"c", 0.3}, {"lower-bounds", "-0.3"}};
  const Summary summary = Fit(data, options).summary();
  EXPECT_TRUE(summary.converged());
  EXPECT_LT(summary.objective,
            1.001 * Fit(data, Options(options).Set("tolerance", 1e-6)).summary().objective);
}

TEST_P(EveryLoss, IntegerWeightsEqualRepeatedRows) {
  Problem weighted = RandomProblem({});
  const Problem plain = weighted;
  std::vector<std::int64_t> repeated;
  for (std::int64_t row = 0; row < std::ssize(weighted.rows); ++row) {
    weighted.weights.push_back(static_cast<double>(row % 4));
    repeated.insert(repeated.end(), row % 4, row);
  }
  ExpectSameWeights(Fit(DataFor(GetParam(), weighted), Everything()),
                    Fit(DataFor(GetParam(), plain).SelectRows(repeated), Everything()), 1e-5);
}

TEST_P(EveryLoss, AModelReadsBackAndGivesAWarmStart) {
  const Dataset data = DataFor(GetParam(), RandomProblem({}));
  const Model cold = Fit(data, Everything());
  const Model copy = ParseModel(SerializeModel(cold));
  EXPECT_EQ(SerializeModel(copy), SerializeModel(cold));
  double first = 0;
  Fit(
      data, Everything(),
      [&](const Progress& progress) {
        first = progress.iteration == 0 ? progress.objective : first;
      },
      {}, &copy);
  EXPECT_NEAR(first, cold.summary().objective, 1e-10);
}

TEST(Losses, WideDataThatCanBeFittedExactlyConverges) {
  const Dataset data =
      RandomProblem({.num_rows = 150, .num_features = 4000, .row_length = 80, .skewed = true})
          .ToDataset();
  for (const std::string loss : {"squared", "squared-hinge"})
    EXPECT_TRUE(Fit(data, {{"loss", loss}, {"c", 1e4}}).summary().converged()) << loss;
}

TEST(Losses, TheLassoOnOneFeatureIsASoftThreshold) {
  // The covariance is 1/8 and the variance 1/4.
  const Model model = Fit(Parse(kFixtureT), {{"loss", "squared"}, {"lambda", 0.025}});
  EXPECT_NEAR(model.Weight(1), 0.4, 1e-9);
  EXPECT_NEAR(model.intercept(), 0.3, 1e-9);
  EXPECT_NEAR(Fit(Parse(kFixtureT), {{"loss", "squared"}, {"lambda", 0.025}, {"standardize", true}})
                  .Weight(1),
              0.45, 1e-9);
}

TEST(Losses, PoissonOffsetsAreLogExposures) {
  const Dataset data = Parse("6 offset:0.6931471805599453\n12 1:1\n");
  const Model model = Fit(data, {{"loss", "poisson"}, {"penalty-factors", "0"}});
  EXPECT_NEAR(model.Weight(1), std::log(4.0), 1e-5);
  EXPECT_NEAR(model.Predict(data, Prediction::kMean).at(0), 6, 1e-4);
  EXPECT_THAT(ErrorOf([] { Fit(Parse("1\n-1\n"), {{"loss", "poisson"}}); }),
              HasSubstr("t.svm:2: the label '-1' is negative"));
}

TEST(Losses, EverySolverLearnsThreeClasses) {
  std::string text;
  for (int row = 0; row < 300; ++row)
    text += std::array{"b 2:1\n", "a 1:1\n", "b 2:1\n", "c 3:1\n"}[row % (row < 50 ? 3 : 4)];
  const Dataset data = Parse(text);
  for (const std::string solver :
       {"auto", "lbfgs-star", "truncated-gradient", "ftrl", "stabilized"}) {
    const Model model = ParseModel(SerializeModel(Fit(data, {{"solver", solver}})));
    EXPECT_THAT(model.classes(), ElementsAre("a", "b", "c"));
    EXPECT_EQ(model.scoring().loss,
              model.summary().accuracy ? Loss::kMultinomial : Loss::kLogistic);
    EXPECT_EQ(Evaluate(model, data).accuracy, 1) << solver;
    const std::vector<double> probabilities = model.Predict(data, Prediction::kProbability);
    EXPECT_GT(probabilities[1], 0.8) << solver;
    EXPECT_NEAR(probabilities[0] + probabilities[1] + probabilities[2], 1, 1e-12);
  }
}

TEST(Losses, ClassWeightsEqualRowWeights) {
  const Model model =
      Fit(Parse("1 1:1\n1 1:1\n1\n0 1:1\n0\n"), {{"class-weights", "0:1.5"}, {"c", 10.0}});
  ExpectSameWeights(
      model, Fit(Parse("1 1:1\n1 1:1\n1\n0 cost:1.5 1:1\n0 cost:1.5\n"), {{"c", 10.0}}), 1e-12);
  EXPECT_THAT(ErrorOf<OptionError>([] { Fit(Parse(kFixtureT), {{"class-weights", "spam:2"}}); }),
              HasSubstr("names 'spam'"));
}

TEST(WarmStart, EverySolverBeginsFromTheGivenModel) {
  const Dataset data = Spambase();
  const Model start = Fit(data);
  std::vector<std::int64_t> few(300);
  std::ranges::iota(few, 0);
  for (const std::string solver : {"truncated-gradient", "ftrl", "stabilized"}) {
    const Options options{{"solver", solver}, {"passes", "1"}, {"learning-rate", 0.01}};
    EXPECT_GT(Evaluate(Fit(data.SelectRows(few), options), data).log_loss, 0.5) << solver;
    EXPECT_LT(Evaluate(Fit(data.SelectRows(few), options, {}, {}, &start), data).log_loss, 0.3)
        << solver;
  }
  EXPECT_THAT(ErrorOf<OptionError>([&] { Fit(Parse(kFixtureT), {}, {}, {}, &start); }),
              HasSubstr("the starting model is"));
}

}  // namespace
}  // namespace sparsel1::testing
