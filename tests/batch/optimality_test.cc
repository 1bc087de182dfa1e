#include <linear.h>

#include <thread>

#include "sparsel1/fit.h"
#include "sparsel1/model_file.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

// The objective that LIBLINEAR's `-s 6` reaches at a tight tolerance, on our scale.
double LiblinearObjective(const Problem& data, const Model& like) {
  std::vector<std::vector<feature_node>> nodes;
  std::vector<feature_node*> rows;
  for (const Problem::Row& row : data.rows) {
    std::vector<feature_node>& list = nodes.emplace_back();
    for (const auto& [feature, value] : row) list.push_back({feature + 1, value});
    list.push_back({-1, 0});
    rows.push_back(list.data());
  }
  std::vector<double> labels = data.labels;
  const problem input{static_cast<int>(rows.size()), data.num_features, labels.data(), rows.data(),
                      -1};
  parameter settings{};
  settings.solver_type = L1R_LR;
  settings.eps = 1e-8;
  settings.C = like.summary().c();
  set_print_string_function([](const char* /*message*/) {});
  model* trained = train(&input, &settings);
  std::vector<Coefficient> coefficients(data.num_features);
  for (int j = 0; j < data.num_features; ++j) {
    coefficients[j] = {static_cast<FeatureId>(j), trained->label[0] * trained->w[j]};
  }
  free_and_destroy_model(&trained);
  return AuditModel(data, Model(like.scoring(), 0, coefficients, like.options(), like.summary()))
      .objective;
}

Problem LargeText() {
  return RandomProblem({.num_rows = 8000,
                        .num_features = 30'000,
                        .row_length = 50,
                        .num_true_features = 300,
                        .signal = 1,
                        .skewed = true});
}

TEST(Optimality, RandomProblemsMeetTheKktConditions) {
  for (std::uint32_t seed = 0; seed < 48; ++seed) {
    const Problem problem = RandomProblem({.num_rows = seed % 3 == 0 ? 40 : 300,
                                           .num_features = seed % 4 == 0 ? 400 : 30,
                                           .binary = seed % 5 < 2,
                                           .skewed = seed % 7 < 3,
                                           .weighted = seed % 2 == 0,
                                           .seed = seed});
    for (const std::string engine : {"auto", "quasi-newton"}) {
      SCOPED_TRACE(engine + " " + std::to_string(seed));
      const Model model =
          Fit(problem.ToDataset(), {{"c", std::array{0.3, 3.0, 30.0}[seed / 16]},
                                    {"l1-ratio", std::array{1.0, 1.0, 0.5, 0.0}[seed / 4 % 4]},
                                    {"intercept", seed % 11 < 7},
                                    {"engine", engine},
                                    {"tolerance", 1e-9}});
      const Audit audit = AuditModel(problem, model);
      EXPECT_TRUE(model.summary().converged());
      EXPECT_LT(audit.worst_violation, engine == "auto" ? 1e-5 : 1e-3);
      EXPECT_NEAR(model.summary().objective, audit.objective, 1e-13);
    }
  }
}

TEST(Optimality, OnlyOneOfColumnsThatStandardisingMakesEqualIsUsed) {
  const auto fit = [](const std::string& first_row, const std::string& factors) {
    return Fit(Parse("1 " + first_row + "\n0 9:1\n0\n1 9:2\n0\n"), {{"standardize", true},
                                                                    {"lambda", 0.01},
                                                                    {"tolerance", 1e-12},
                                                                    {"penalty-factors", factors}});
  };
  const Model twins = fit("1:1 2:7", "1");
  EXPECT_THAT(twins.Features(), ::testing::ElementsAre(1, 9));
  EXPECT_NEAR(twins.summary().objective, fit("2:7", "1").summary().objective, 1e-10);
  EXPECT_THAT(fit("1:1 2:7", "2:0.5").Features(), ::testing::ElementsAre(2, 9));
}

TEST(Optimality, BadlyScaledColumnsEndWithinAMillionth) {
  const Dataset data = Spambase();
  const Problem problem = Problem::FromDataset(data);
  for (const double c : {0.01, 1.0, 100.0}) {
    const Model tight = Fit(data, {{"c", c}, {"tolerance", 1e-12}});
    EXPECT_LT(AuditModel(problem, tight).worst_violation, 1e-2);
    const Model model = Fit(data, {{"c", c}});
    EXPECT_TRUE(model.summary().converged());
    EXPECT_LT(model.summary().objective, (1 + 1e-6) * tight.summary().objective);
  }
}

TEST(Optimality, OutliersDoNotHoldTheFitBack) {
  for (Problem problem : {RandomProblem({}), LargeText()}) {
    for (int row = 0; row < 6; ++row) problem.rows[row] = {{row, row % 2 == 0 ? 1e6 : 1e4}};
    const Dataset data = problem.ToDataset();
    const Model tight = Fit(data, {{"tolerance", 1e-9}});
    EXPECT_LT(AuditModel(problem, tight).worst_violation, 1e-2);
    const Summary summary = Fit(data).summary();
    EXPECT_TRUE(summary.converged());
    EXPECT_LT(summary.objective,
              (1 + summary.accuracy.value().tolerance) * tight.summary().objective);
    EXPECT_LT(summary.iterations, 100);
  }
}

TEST(Optimality, SmallProblemsMatchLiblinear) {
  for (const Problem& problem : {Problem::FromDataset(Spambase()), RandomProblem({}),
                                 RandomProblem({.num_rows = 50, .num_features = 900})}) {
    for (const double c : {0.01, 1.0, 100.0}) {
      const Model model = Fit(problem.ToDataset(), {{"c", c}, {"intercept", false}});
      const double peer = LiblinearObjective(problem, model);
      EXPECT_NEAR(model.summary().objective, peer, 1e-6 * peer) << c;
    }
  }
}

TEST(Optimality, LargeProblemsEndWithinATenthOfAPercentOfLiblinear) {
  for (const Problem& problem : {LargeText(), NestedFields(45'000, 1)}) {
    const Dataset data = problem.ToDataset();
    for (const double c : {0.01, 1.0}) {
      const Model model = Fit(data, {{"c", c}, {"intercept", false}});
      const double peer = LiblinearObjective(problem, model);
      EXPECT_EQ(model.summary().accuracy.value().tolerance, 1e-3);
      EXPECT_TRUE(model.summary().converged());
      EXPECT_NEAR(model.summary().objective, peer, 1e-3 * peer) << c;
    }
  }
}

TEST(Optimality, CollinearFieldsAtAWeakPenaltyEndWithinTheTolerance) {
  const Dataset data = NestedFields(45'000, 2).ToDataset();
  const Model tight = Fit(data, {{"c", 100.0}, {"tolerance", 1e-5}});
  const Model model = Fit(data, {{"c", 100.0}});
  EXPECT_TRUE(model.summary().converged());
  EXPECT_LT(model.summary().objective, (1 + 1e-3) * tight.summary().objective);
}

TEST(LbfgsStar, PrunesFeaturesAndEndsNearTheOptimum) {
  const Dataset data = RandomProblem({.num_rows = 2000, .num_features = 200}).ToDataset();
  std::vector<Progress> trace;
  const Model model = Fit(data, {{"c", 0.3}, {"solver", "lbfgs-star"}},
                          [&](const Progress& progress) { trace.push_back(progress); });
  EXPECT_EQ(trace.front().active_features, 200);
  EXPECT_LT(trace.back().active_features, 200);
  EXPECT_LT(trace.back().nonzeros, std::ranges::max(trace, {}, &Progress::nonzeros).nonzeros);
  EXPECT_EQ(trace.back().nonzeros, std::ssize(model.coefficients()));
  EXPECT_LT(model.summary().objective, 1.001 * Fit(data, {{"c", 0.3}}).summary().objective);
}

TEST(LbfgsStar, NeverClaimsAnAccuracyThatItLacks) {
  const Dataset data = Spambase();
  const double best = Fit(data).summary().objective;
  const Summary summary = Fit(data, {{"solver", "lbfgs-star"}, {"tolerance", 1e-3}}).summary();
  EXPECT_GE(summary.accuracy.value().estimated_error, summary.objective / best - 1);
  EXPECT_EQ(summary.converged(), summary.accuracy.value().estimated_error <= 1e-3);
}

TEST(Repeatability, ConcurrentFitsGiveTheSameBits) {
  const Dataset data = LargeText().ToDataset();
  for (Options options :
       {Options(), Options{{"engine", "quasi-newton"}}, Options{{"solver", "lbfgs-star"}}}) {
    options.Set("threads", std::int64_t{3}).Set("max-iterations", std::int64_t{12});
    const std::string alone = SerializeModel(Fit(data, options));
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] { EXPECT_TRUE(SerializeModel(Fit(data, options)) == alone); });
    }
  }
}

TEST(Repeatability, TheThreadCountDoesNotChangeTheOptimum) {
  const Dataset data = LargeText().ToDataset();
  const auto objective = [&](std::int64_t threads) {
    return Fit(data, {{"c", 0.1}, {"threads", threads}, {"tolerance", 1e-8}}).summary().objective;
  };
  EXPECT_NEAR(objective(1), objective(5), 1e-8);
}

TEST(LowMemory, GivesTheSameOptimumByEitherSolver) {
  const Dataset data =
      RandomProblem({.num_rows = 600, .num_features = 300, .skewed = true}).ToDataset();
  const double best = Fit(data, {{"c", 0.3}}).summary().objective;
  EXPECT_NEAR(Fit(data, {{"c", 0.3}, {"low-memory", true}}).summary().objective, best, 1e-6);
  const Options star{{"c", 0.3}, {"solver", "lbfgs-star"}, {"tolerance", 1e-3}};
  EXPECT_NEAR(Fit(data, Options(star).Set("low-memory", true)).summary().objective, best, 2e-3);
  EXPECT_THROW(Fit(data, {{"low-memory", true}, {"engine", "newton"}}), OptionError);
}

}  // namespace
}  // namespace sparsel1::testing
