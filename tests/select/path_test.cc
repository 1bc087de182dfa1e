#include "sparsel1/path.h"

#include "sparsel1/fit.h"
#include "sparsel1/metrics.h"
#include "sparsel1/model_file.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

Problem Noisy() {
  return RandomProblem({.num_rows = 600, .num_features = 300, .row_length = 40, .weighted = true});
}

TEST(Path, StartsEmptyAndEveryModelIsOptimal) {
  const Problem problem = Noisy();
  const Path path = FitPath(problem.ToDataset(), {{"tolerance", 1e-9}, {"grid-size", "25"}});
  EXPECT_EQ(path.models.at(0).CountNonzeros(), 0);
  EXPECT_GT(path.models.at(1).CountNonzeros(), 0);
  for (const Model& model : path.models) {
    EXPECT_TRUE(model.summary().converged());
    EXPECT_LT(AuditModel(problem, model).worst_violation, 1e-3) << model.summary().lambda;
    EXPECT_NEAR(AuditModel(problem, model).objective, model.summary().objective, 1e-10);
  }
}

TEST(Path, ScreeningLosesNoFeatureOnWideData) {
  const Dataset data =
      RandomProblem({.num_rows = 5000, .num_features = 50'000, .row_length = 60, .skewed = true})
          .ToDataset();
  for (const std::string loss : {"logistic", "squared"}) {
    for (const Model& model :
         FitPath(data, {{"loss", loss}, {"cs", "0.01,0.05,0.2,0.5"}, {"tolerance", 1e-4}}).models) {
      const Options single{{"loss", loss},
                           {"lambda", model.summary().lambda},
                           {"penalty-factors", "0:1"},
                           {"tolerance", 1e-6}};
      EXPECT_NEAR(model.summary().objective / Fit(data, single).summary().objective, 1, 1e-4)
          << loss;
    }
  }
}

TEST(Path, ARowThatTheFitMakesFarWorseCannotHideAFeature) {
  // Feature 1 overshoots the last row by several times the largest label. Only feature 2, which is
  // too faint to pass screening at the labels' own scale, can mend that.
  std::string text;
  for (int row = 0; row < 4000; ++row)
    text += (row % 2 == 0 ? "1 1:1 " : "-1 1:-1 ") + std::to_string(3 + row) + ":1e-3\n";
  const Dataset data = Parse(text + "0 1:20 2:0.2\n");
  const Options options{{"loss", "squared"}};
  EXPECT_LT(Fit(data, Options(options).Set("c", 1.0)).Weight(2), -1);
  EXPECT_LT(FitPath(data, Options(options).Set("cs", "1")).models.at(0).Weight(2), -1);
}

TEST(Path, GoesOnThroughTheUsefulRangeOnUnscaledData) {
  const Dataset data = Spambase();
  const Path path = FitPath(data);
  EXPECT_GT(path.models.back().summary().c(), 1);
  EXPECT_LT(path.models.back().summary().loss,
            1.02 * Fit(data, {{"c", 1000.0}}).summary().loss.value());
}

TEST(Path, AGivenGridReturnsEveryEntryWithItsOwnStatus) {
  const Path path = FitPath(Parse("1 1:1\n0 1:-1\n"),
                            {{"lambdas", "1e-9,10,1e-3,1e-3"}, {"max-iterations", "2"}});
  ASSERT_EQ(path.models.size(), 4);
  EXPECT_EQ(path.models[0].summary().lambda, 10);
  EXPECT_TRUE(path.models[0].summary().converged());
  EXPECT_EQ(path.models[3].summary().termination, Termination::kIterationLimit);
}

TEST(CrossValidation, KeepsEveryGivenPenaltyOnSeparableDataAndFlagsFoldsThatFail) {
  std::vector<double> lambdas(20);
  for (int k = 0; k < 20; ++k) lambdas[k] = std::pow(0.4, k);
  Options options{{"max-iterations", "1"}, {"folds", "2"}};
  const CrossValidation result = CrossValidate(Parse("1 1:1\n1 1:2\n0 1:-1\n0 1:-3\n"),
                                               options.SetList("lambdas", {}, lambdas));
  ASSERT_EQ(result.path.models.size(), 20);
  EXPECT_EQ(result.path.models.back().summary().termination, Termination::kIterationLimit);
  EXPECT_GT(result.scores.back().unconverged_folds, 0);
}

TEST(Path, ASizeBudgetGivesTheWeakestPenaltyThatMeetsIt) {
  const Dataset data = Noisy().ToDataset();
  for (const std::int64_t size : {0, 1, 7, 30})
    EXPECT_EQ(Fit(data, {{"max-features", size}}).CountNonzeros(), size);
  const Model model = Fit(data, {{"max-features", "7"}});
  EXPECT_GT(Fit(data, {{"lambda", 0.99 * model.summary().lambda}}).CountNonzeros(), 7);
  EXPECT_LE(CrossValidate(data, {{"max-features", "5"}}).model().CountNonzeros(), 5);
}

TEST(CrossValidation, ScoresEqualThoseOfSeparateFitsOnCopies) {
  const Dataset data = Noisy().ToDataset();
  std::vector<double> names(data.num_rows());
  for (std::size_t row = 0; row < names.size(); ++row) names[row] = static_cast<double>(row % 3);
  const Labels folds(names);
  for (const bool standardize : {false, true}) {
    const Options common{{"standardize", standardize}, {"tolerance", 1e-10}};
    const CrossValidation result =
        CrossValidate(data, Options(common).Set("lambdas", "0.02,0.01"), &folds);
    double score = 0;
    std::vector<Model> models;
    for (int fold = 0; fold < 3; ++fold) {
      std::array<std::vector<std::int64_t>, 2> rows;
      for (std::int64_t row = 0; row < data.num_rows(); ++row)
        rows.at(row % 3 == fold ? 1 : 0).push_back(row);
      const Dataset held_out = data.SelectRows(rows[1]);
      models.push_back(Fit(data.SelectRows(rows[0]), Options(common).Set("lambda", 0.01)));
      score += Evaluate(models.back(), held_out).log_loss.value() * held_out.total_weight() /
               data.total_weight();
    }
    EXPECT_NEAR(result.scores.at(1).mean, score, 1e-6);
    for (const auto [feature, share] : result.path.models[1].selection()) {
      const auto has_it = [id = feature](const Model& model) { return model.Weight(id) != 0; };
      EXPECT_DOUBLE_EQ(3 * share, static_cast<double>(std::ranges::count_if(models, has_it)));
    }
  }
}

TEST(CrossValidation, FindsThePlantedFeaturesUnderEveryMetric) {
  const Dataset data =
      RandomProblem({.num_rows = 1500, .num_features = 100, .row_length = 20}).ToDataset();
  for (const std::string metric : {"log-loss", "auc", "accuracy", "squared-error"}) {
    const CrossValidation result = CrossValidate(
        data, {{"metric", metric}, {"choose", "simplest"}, {"folds", "4"}, {"grid-size", "20"}});
    EXPECT_LE(result.simplest, result.best);
    EXPECT_LE(std::abs(result.scores[result.simplest].mean - result.scores[result.best].mean),
              result.scores[result.best].standard_error);
    for (int j = 0; j < 10; ++j)
      EXPECT_EQ(result.model().SelectionProbability(j), 1) << metric << j;
    EXPECT_LT(result.model().CountNonzeros(), 50) << metric;
  }
}

TEST(CrossValidation, FollowsTheSeedAndNotTheThreads) {
  const auto score = [](const char* seed, const char* threads) {
    return CrossValidate(Spambase(), {{"cs", "1"}, {"seed", seed}, {"threads", threads}})
        .scores.at(0)
        .mean;
  };
  EXPECT_EQ(score("1", "2"), score("1", "2"));
  EXPECT_NEAR(score("1", "1"), score("1", "4"), 1e-6);
  EXPECT_GT(std::abs(score("1", "2") - score("2", "2")), 1e-5);
}

TEST(CrossValidation, SpreadsARareClassAndRefusesALoneRow) {
  std::string text = "1 1:1\n";
  for (int row = 0; row < 40; ++row) text += "0 2:1\n";
  EXPECT_THAT(ErrorOf([&] { CrossValidate(Parse(text)); }),
              HasSubstr("t.svm:1: the class '1' is all in one fold"));
  for (std::int64_t seed = 0; seed < 8; ++seed) {
    EXPECT_GT(CrossValidate(Parse(text + "1 1:1\n"), {{"folds", "2"}, {"seed", seed}})
                  .model()
                  .CountNonzeros(),
              0);
  }
}

TEST(CrossValidation, CancellingKeepsWhatHasFinished) {
  std::stop_source stop;
  const CrossValidation result = CrossValidate(
      Spambase(), {}, nullptr,
      [&](const Progress& progress) {
        if (progress.iteration == 5) stop.request_stop();
      },
      stop.get_token());
  EXPECT_EQ(result.path.termination, Termination::kCancelled);
  EXPECT_EQ(result.scores.size(), 8);  // Folds advance four penalties at a time.
  EXPECT_EQ(result.path.models.size(), 8);
  EXPECT_THROW(FitPath(Spambase(), {}, {}, stop.get_token()), Cancelled);
}

}  // namespace
}  // namespace sparsel1::testing
