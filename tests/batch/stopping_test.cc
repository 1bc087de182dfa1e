#include "sparsel1/fit.h"
#include "sparsel1/model_file.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

TEST(Stopping, AnIterationLimitIsReportedInTheSummaryAndTheFile) {
  const Model model = Fit(Spambase(), {{"max-iterations", std::int64_t{1}}, {"tolerance", 1e-12}});
  const Summary summary = ParseModel(SerializeModel(model)).summary();
  EXPECT_EQ(summary.termination, Termination::kIterationLimit);
  EXPECT_EQ(summary.iterations, 1);
  EXPECT_GT(summary.accuracy.value().estimated_error, 1e-12);
  EXPECT_THAT(summary.Warning(), AllOf(HasSubstr("not converged"), HasSubstr("max-iterations")));
}

TEST(Stopping, ATimeLimitIsReported) {
  EXPECT_EQ(Fit(Spambase(), {{"time-limit", 1e-9}}).summary().termination, Termination::kTimeLimit);
}

TEST(Stopping, CancellingReturnsTheBestModelSoFar) {
  const Dataset data = Spambase();
  for (const Options& options :
       {Options(), Options{{"engine", "quasi-newton"}}, Options{{"solver", "lbfgs-star"}}}) {
    std::stop_source stop;
    std::vector<double> objectives;
    const auto observe = [&](const Progress& progress) {
      objectives.push_back(progress.objective);
      if (progress.iteration == 3) stop.request_stop();
    };
    const Model model = Fit(data, options, observe, stop.get_token());
    EXPECT_EQ(model.summary().termination, Termination::kCancelled);
    ASSERT_EQ(objectives.size(), 4);
    EXPECT_LT(objectives.back(), objectives.front());
    EXPECT_NEAR(model.summary().objective, std::ranges::min(objectives), 1e-12);
  }
}

TEST(Stopping, CancellingBeforeTheSolverBeginsLeavesNoModel) {
  const std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW(Fit(Spambase(), {}, {}, stop.get_token()), Cancelled);
}

TEST(Stopping, CancellingKeepsTheProgressOfEveryClass) {
  Problem problem = RandomProblem({});
  for (std::size_t row = 0; row < problem.rows.size(); row += 3) problem.labels[row] = 2;
  std::stop_source stop;
  double last = 0;
  const auto observe = [&](const Progress& progress) {
    last = progress.objective;
    if (progress.iteration == 2) stop.request_stop();
  };
  const Model model = Fit(problem.ToDataset(), {}, observe, stop.get_token());
  EXPECT_EQ(model.summary().termination, Termination::kCancelled);
  EXPECT_NEAR(model.summary().objective, last, 1e-9);
}

TEST(Stopping, ProgressCountsUpAndEndsAtTheModel) {
  std::vector<Progress> trace;
  const Model model = Fit(Spambase(), {}, [&](const Progress& record) { trace.push_back(record); });
  for (std::int64_t k = 1; k < std::ssize(trace); ++k) {
    EXPECT_EQ(trace[k].iteration, k);
    EXPECT_GE(trace[k].seconds, trace[k - 1].seconds);
    EXPECT_LE(trace[k].objective, trace[k - 1].objective);
    EXPECT_LE(trace[k].nonzeros, trace[k].active_features);
  }
  EXPECT_EQ(trace.back().iteration, model.summary().iterations);
  EXPECT_EQ(trace.back().nonzeros, std::ssize(model.coefficients()));
}

}  // namespace
}  // namespace sparsel1::testing
