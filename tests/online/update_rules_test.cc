#include <cmath>

#include "sparsel1/fit.h"
#include "sparsel1/online.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

using Weights = std::vector<double>;

double Shrink(double value, double amount) {
  return std::copysign(std::max(std::abs(value) - amount, 0.0), value);
}

double Dot(const Weights& weights, const Problem::Row& row) {
  double sum = 0;
  for (const auto& [feature, value] : row) sum += weights[feature] * value;
  return sum;
}

// The loss and its slope.
std::pair<double, double> LossAt(const std::string& loss, double margin, double label) {
  if (loss == "squared") return {(margin - label) * (margin - label) / 2, margin - label};
  if (loss == "hinge") return {std::max(1 - label * margin, 0.0), label * margin < 1 ? -label : 0};
  return {std::log1p(std::exp(-label * margin)), -label / (1 + std::exp(label * margin))};
}

// The paper's updates, on every weight at every step. The last period ends with the last row.
Weights Eager(const Problem& problem, const Options& options) {
  const auto shrinkage = options.Get<std::string>("shrinkage");
  const double threshold = options.Find<double>("threshold").value_or(1e300);
  const double lambda = options.Find<double>("lambda").value_or(0);
  const auto num_rows = std::ssize(problem.rows);
  const std::int64_t num_steps = num_rows * options.Get<std::int64_t>("passes");
  Weights weights(problem.num_features);
  double gravity = 0;
  for (std::int64_t t = 1; t <= num_steps; ++t) {
    const std::int64_t pass = (t - 1) / num_rows;
    const Problem::Row& row = problem.rows[(t - 1) % num_rows];
    double rate =
        options.Get<double>("learning-rate") * std::pow(options.Get<double>("decay"), pass);
    if (options.Get<std::string>("rates") == "inverse-sqrt") rate /= std::sqrt(t);
    const double slope = LossAt(options.Get<std::string>("loss"), Dot(weights, row),
                                problem.labels[(t - 1) % num_rows])
                             .second;
    for (double& weight : weights) {
      if (shrinkage == "subgradient" && weight != 0) weight -= std::copysign(rate * lambda, weight);
    }
    for (const auto& [feature, value] : row) weights[feature] -= rate * slope * value;
    gravity += rate * lambda;
    if (shrinkage == "subgradient" ||
        (t % options.Find<std::int64_t>("period").value() != 0 && t < num_steps))
      continue;
    for (double& weight : weights) {
      if (std::abs(weight) <= threshold)
        weight = shrinkage == "rounding" ? 0 : Shrink(weight, gravity);
    }
    gravity = 0;
  }
  return weights;
}

void ExpectWeights(const Model& model, const Weights& expected, double tolerance) {
  for (std::size_t j = 0; j < expected.size(); ++j)
    ASSERT_NEAR(model.Weight(j), expected[j], tolerance) << j;
  EXPECT_FALSE(model.coefficients().empty());
}

TEST(TruncatedGradient, LazyEqualsEager) {
  for (std::uint32_t seed = 0; seed < 90; ++seed) {
    SCOPED_TRACE(seed);
    // The widest ones outgrow the table, so that zeros are deleted on the way.
    const bool wide = seed % 31 == 0;
    const Problem problem = RandomProblem({.num_rows = wide ? 250 : 61,
                                           .num_features = wide ? 9000 : 50,
                                           .row_length = wide ? 40 : 4,
                                           .seed = seed});
    const std::string shrinkage =
        std::array{"truncation", "rounding", "truncation", "subgradient", "truncation"}[seed % 5];
    Options options{
        {"solver", "truncated-gradient"},
        {"intercept", false},
        {"shrinkage", shrinkage},
        {"loss", std::array{"logistic", "squared", "hinge"}[seed % 3]},
        {"learning-rate", 0.03},
        {"rates", seed % 4 == 1 && shrinkage != "subgradient" ? "inverse-sqrt" : "constant"},
        {"passes", std::int64_t{1 + seed % 2}},
        {"decay", 0.7}};
    if (shrinkage != "rounding") options.Set("lambda", 0.02);
    if (shrinkage != "subgradient") options.Set("period", std::int64_t{1 + seed % 7});
    if (shrinkage == "rounding" || seed % 5 == 2) options.Set("threshold", 0.01);
    ExpectWeights(Fit(problem.ToDataset(), options), Eager(problem, options), 1e-12);
  }
}

// McMahan's per-coordinate form, with z and n, and the rates of docs/online.md. The rows are binary
// and equally long, so that only those rates vary.
Weights EagerAdaptive(const Problem& problem, bool ftrl, double l1, double l2) {
  const double common_rate = 0.7 / std::sqrt(1.0 + static_cast<double>(problem.rows[0].size()));
  const auto rate = [&](double n) { return common_rate / (0.5 + std::sqrt(n) + n / 50); };
  Weights weights(problem.num_features);
  Weights z(problem.num_features);
  Weights n(problem.num_features);
  for (std::size_t i = 0; i < problem.rows.size(); ++i) {
    double reach = rate(0);
    for (const auto& [j, value] : problem.rows[i]) reach += rate(n[j]);
    const auto [loss, plain_slope] =
        LossAt("hinge", Dot(weights, problem.rows[i]), problem.labels[i]);
    const double slope = plain_slope * std::min(1.0, loss / reach);
    for (const auto& [j, value] : problem.rows[i]) {
      z[j] += slope - (1 / rate(n[j] + slope * slope) - 1 / rate(n[j])) * weights[j];
      n[j] += slope * slope;
      weights[j] -= rate(n[j]) * slope;
    }
    const auto t = static_cast<double>(i + 1);
    for (int j = 0; j < problem.num_features; ++j) {
      weights[j] = ftrl ? -Shrink(z[j], l1 * t) / (1 / rate(n[j]) + l2 * t)
                        : Shrink(weights[j], rate(n[j]) * l1);
    }
  }
  return weights;
}

TEST(AdaptiveRates, LazyEqualsEager) {
  const Problem problem = NestedFields(400, 1);
  const Options common{{"loss", "hinge"}, {"intercept", false}, {"lambda", 0.004}};
  ExpectWeights(Fit(problem.ToDataset(),
                    Options(common).Set("solver", "truncated-gradient").Set("period", "1")),
                EagerAdaptive(problem, false, 0.004, 0), 1e-6);
  ExpectWeights(
      Fit(problem.ToDataset(), Options(common).Set("solver", "ftrl").Set("l1-ratio", 0.75)),
      EagerAdaptive(problem, true, 0.003, 0.001), 1e-6);
}

// (1 − Aη/2) Σ L(w_t) + g Σ ‖w_{t+1} ⊙ I_t‖₁  ≤  TηB/2 + ‖u‖²/(2η) + Σ [L(u) + g ‖u ⊙ I_t‖₁]
TEST(TruncatedGradient, MeetsTheRegretBoundOfTheorem31) {
  constexpr double kRate = 0.02;
  constexpr double kGravity = 0.01;
  constexpr double kSquaredRadius = 3 * 2 * 2;
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    const Problem problem = RandomProblem({.num_rows = 1500,
                                           .num_features = 8,
                                           .row_length = 3,
                                           .num_true_features = 4,
                                           .seed = seed});
    const Dataset data = problem.ToDataset();
    const std::string loss = std::array{"logistic", "squared", "hinge"}[seed % 3];
    const double threshold = seed < 3 ? 1e9 : 0.2;
    const double a = loss == "squared" ? 2 * kSquaredRadius : 0;
    const double b = loss == "squared" ? 0 : kSquaredRadius;
    OnlineLearner learner({{"solver", "truncated-gradient"},
                           {"loss", loss},
                           {"rates", "constant"},
                           {"intercept", false},
                           {"learning-rate", kRate},
                           {"lambda", kGravity},
                           {"period", "1"},
                           {"threshold", threshold}});
    learner.PartialFit(Parse("1 cost:0\n-1 cost:0\n"));
    const double size = loss == "squared" ? 0.4 : 1.2;
    const Weights rival{size, -size, size, -size, 0, 0, 0, 0};
    Weights weights(rival.size());
    double left = 0;
    double right = 4 * size * size / (2 * kRate);
    for (std::int64_t t = 0; t < data.num_rows(); ++t) {
      left += (1 - a * kRate / 2) *
              LossAt(loss, Dot(weights, problem.rows[t]), problem.labels[t]).first;
      right += kRate * b / 2 + LossAt(loss, Dot(rival, problem.rows[t]), problem.labels[t]).first;
      learner.PartialFit(data.SelectRows({&t, 1}));
      const Model model = learner.Snapshot();
      for (std::size_t j = 0; j < weights.size(); ++j) {
        weights[j] = model.Weight(j);
        if (std::abs(weights[j]) > threshold) continue;
        left += kGravity * std::abs(weights[j]);
        right += kGravity * std::abs(rival[j]);
      }
      ASSERT_LE(left, right) << loss << " at step " << t;
    }
    if (loss == "hinge") {
      EXPECT_GT(1500, right) << "a learner that stays at zero has to break the bound";
    }
  }
}

TEST(AdaptiveRates, NeedNoScalingOfFeaturesOrLabels) {
  Problem problem = RandomProblem({.num_rows = 3000, .num_features = 10, .row_length = 5});
  for (std::size_t i = 0; i < problem.rows.size(); ++i)
    problem.labels[i] = Dot({1, -2, 3, 0, 0, 0, 0, 0, 0, 0}, problem.rows[i]);
  const Options options{{"solver", "truncated-gradient"}, {"loss", "squared"}, {"lambda", 0.0}};
  const Model plain = Fit(problem.ToDataset(), options);
  EXPECT_NEAR(plain.Weight(1), -2, 0.05);
  for (double& label : problem.labels) label = 1e6 + 1e3 * label;
  for (Problem::Row& row : problem.rows) {
    for (auto& [feature, value] : row) value *= feature % 2 == 0 ? 1e-5 : 1e4;
  }
  const Model scaled = Fit(problem.ToDataset(), options);
  EXPECT_NEAR(scaled.Weight(1) * 1e4 / 1e3, plain.Weight(1), 1e-3);
  EXPECT_NEAR(scaled.Weight(2) * 1e-5 / 1e3, plain.Weight(2), 1e-3);
  EXPECT_NEAR((scaled.intercept() - 1e6) / 1e3, plain.intercept(), 1e-3);
}

TEST(TruncatedGradient, NormalisesAndClipsInTrainingAndInTheModel) {
  const Dataset data = Parse("0\n1 1:1 2:1 3:1 4:1\n1 1:100\n");
  const Model model = Fit(data, {{"solver", "truncated-gradient"},
                                 {"loss", "squared"},
                                 {"rates", "constant"},
                                 {"lambda", 0.0},
                                 {"intercept", false},
                                 {"normalize", true},
                                 {"clip", true}});
  EXPECT_DOUBLE_EQ(model.Weight(1),
                   0.1 / 2);  // The last row is clipped to its label, so has no error.
  EXPECT_THAT(model.Margins(data.features()), ElementsAre(0, ::testing::DoubleEq(0.1), 1));
}

}  // namespace
}  // namespace sparsel1::testing
