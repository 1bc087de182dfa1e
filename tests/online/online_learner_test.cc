#include <numeric>

#include "sparsel1/fit.h"
#include "sparsel1/metrics.h"
#include "sparsel1/model_file.h"
#include "sparsel1/online.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

Dataset Rows(const Dataset& data, std::int64_t begin, std::int64_t end) {
  std::vector<std::int64_t> rows(end - begin);
  std::ranges::iota(rows, begin);
  return data.SelectRows(rows);
}

OnlineLearner Resume(const std::string& bytes, const Options& options = {}) {
  std::istringstream input(bytes);
  return OnlineLearner::Resume(input, "c.bin", options);
}

class Online : public ::testing::TestWithParam<std::string> {
 protected:
  static Options With(Options options) { return options.Set("solver", GetParam()); }

  // Wide enough for sweeps, with some indices far beyond 32 bits.
  static std::string WideText() {
    std::string text = RandomProblem({.num_rows = 1000,
                                      .num_features = 40'000,
                                      .row_length = 40,
                                      .skewed = true,
                                      .weighted = true})
                           .ToLibsvm();
    for (std::size_t at = 0; (at = text.find("7:", at)) != std::string::npos; at += 14)
      text.insert(at, "900000000000");
    return text;
  }
};

INSTANTIATE_TEST_SUITE_P(Solvers, Online, ::testing::Values("truncated-gradient", "ftrl"));

TEST_P(Online, BatchesStreamsSnapshotsAndCheckpointsAllGiveTheSameBits) {
  std::string text = WideText();
  text.replace(text.find("\n1 ", text.size() / 3), 2, "\n5");  // A third class, after the others.
  const Dataset data = Parse(text);
  for (const Options& options :
       {With({}), With({{"max-idle-features", "50"}, {"lambda", 0.003}}),
        With({{"rates", "constant"}, {"lambda", 0.003}, {"loss", "hinge"}}),
        With({{"hash-bits", "7"}, {"loss", "squared"}, {"normalize", true}})}) {
    const std::string whole = SerializeModel(Fit(data, options));
    OnlineLearner streamed(options);
    streamed.Train([&] { return std::make_unique<std::istringstream>(text); }, {.threads = 3});
    EXPECT_TRUE(SerializeModel(streamed.Snapshot()) == whole);

    OnlineLearner first(options);
    first.PartialFit(Rows(data, 0, 437));
    OnlineLearner second = Resume(first.Serialize());
    for (std::int64_t row = 437; row < 1000; row += 141) {
      EXPECT_EQ(second.Snapshot().summary().num_rows, row);
      second.PartialFit(Rows(data, row, std::min<std::int64_t>(row + 141, 1000)));
    }
    EXPECT_TRUE(SerializeModel(second.Snapshot()) == whole);
    EXPECT_TRUE(second.Serialize() == streamed.Serialize());
  }
}

TEST_P(Online, MemoryFollowsTheSurvivorsAndTheIdleLimit) {
  const Dataset data =
      RandomProblem({.num_rows = 20'000, .num_features = 2'000'000'000, .row_length = 5})
          .ToDataset();
  std::int64_t most_held = 0;
  Fit(data, With({{"lambda", 0.01}, {"max-idle-features", "3000"}}),
      [&](const Progress& progress) { most_held = std::max(most_held, progress.active_features); });
  EXPECT_GE(most_held, 3000);
  EXPECT_LT(most_held, 12000);  // Of 100,000 that occur.
}

TEST_P(Online, RecoversAPlantedSupport) {
  const Dataset data =
      RandomProblem({.num_rows = 20'000, .num_features = 200, .row_length = 10}).ToDataset();
  Options options = With({{"lambda", 0.002}});
  if (GetParam() != "ftrl") options.Set("period", "10000");  // Averages out the noise features.
  const Model model = Fit(data, options);
  for (int j = 0; j < 10; ++j) EXPECT_GT(model.Weight(j) * (j % 2 == 0 ? 1 : -1), 0.5) << j;
  EXPECT_LE(model.coefficients().size(), 14);
}

TEST_P(Online, IsNearlyAsAccurateAsTheBatchSolverOnUnscaledData) {
  const Dataset data = Spambase();
  const Model model = Fit(data, With({}));
  EXPECT_GT(Evaluate(model, data).accuracy.value(),
            Evaluate(Fit(data), data).accuracy.value() - 0.04);
  EXPECT_LT(model.summary().progressive_loss.value(), 0.35);
  EXPECT_EQ(model.summary().termination, Termination::kFinished);
  EXPECT_EQ(model.summary().Warning(), "");
}

TEST_P(Online, TheGreaterLabelIsPositiveWhicheverComesFirst) {
  for (const std::string text : {"yes 1:1\nno 2:1\n", "no 2:1\nYES 1:1\n", "9 2:1\n10 1:1\n"}) {
    const Model model = Fit(Parse(text), With({}));
    EXPECT_GT(model.Weight(1), 0);
    EXPECT_LT(model.Weight(2), 0);
  }
  EXPECT_LT(Fit(Parse("yes 1:1\nno 2:1\n"), With({{"positive", "no"}})).Weight(1), 0);
}

TEST_P(Online, HashedModelsScoreUnhashedRows) {
  const Dataset data = Spambase();
  const Model hashed = ParseModel(SerializeModel(Fit(data, With({{"hash-bits", "40"}}))));
  EXPECT_GT(hashed.coefficients().front().feature, 57);
  EXPECT_NEAR(Evaluate(hashed, data).log_loss.value(),
              Evaluate(Fit(data, With({})), data).log_loss.value(), 1e-12);
  EXPECT_LE(Fit(data, With({{"hash-bits", "3"}})).coefficients().size(), 8);
}

TEST_P(Online, SortedRowsGetAWarningThatShufflingEnds) {
  std::string text;
  for (int row = 0; row < 200; ++row) text += row < 100 ? "0 1:1\n" : "1 2:1\n";
  EXPECT_THAT(Fit(Parse(text), With({})).summary().Warning(), HasSubstr("sorted by class"));
  EXPECT_EQ(Fit(Parse(text), With({{"shuffle", true}})).summary().Warning(), "");
}

TEST_P(Online, ARefusedBatchLeavesNoTrace) {
  OnlineLearner learner(With({}));
  learner.PartialFit(Parse("1 1:1\n"));
  EXPECT_THAT(ErrorOf([&] { return learner.Snapshot(); }), HasSubstr("only one class"));
  const std::string before = learner.Serialize();
  EXPECT_THAT(ErrorOf([&] { learner.PartialFit(Parse("0 1:1\n2.5 1:1\n")); }),
              HasSubstr("t.svm:2: the label '2.5' makes 3 classes"));
  EXPECT_EQ(learner.Serialize(), before);
}

TEST_P(Online, BadTargetsAndDivergenceNameTheirLine) {
  const Options squared = With({{"loss", "squared"}, {"rates", "constant"}});
  EXPECT_THAT(ErrorOf([&] { Fit(Parse("1 1:1\nhigh 1:2\n"), squared); }),
              HasSubstr("t.svm:2: the label 'high' is not a number"));
  EXPECT_THAT(ErrorOf([&] { Fit(Parse("1 1:1e90\n2 1:1e90\n"), squared); }),
              HasSubstr("t.svm:2: learning has diverged"));
}

TEST_P(Online, CancellingKeepsWhatHasBeenLearned) {
  std::stop_source stop;
  const Model model =
      Fit(Spambase(), With({}), [&](const Progress&) { stop.request_stop(); }, stop.get_token());
  EXPECT_EQ(model.summary().termination, Termination::kCancelled);
  EXPECT_LT(model.summary().num_rows, 3450);
  EXPECT_FALSE(model.coefficients().empty());
}

TEST(Checkpoint, EveryTruncationAndEveryFlippedByteIsRefused) {
  OnlineLearner learner({{"solver", "ftrl"}});
  learner.PartialFit(Parse(kFixtureT));
  const std::string bytes = learner.Serialize();
  for (std::size_t k = 0; k < bytes.size(); ++k) {
    std::string damaged = bytes;
    damaged[k] ^= 4;
    EXPECT_THAT(ErrorOf([&] { Resume(damaged); }), HasSubstr("c.bin: "));
    EXPECT_THAT(ErrorOf([&] { Resume(bytes.substr(0, k)); }), HasSubstr("c.bin: "));
  }
}

TEST(Checkpoint, FixesTheSettingsButNotThoseOfARun) {
  const std::string bytes =
      OnlineLearner({{"solver", "ftrl"}, {"lambda", 0.1}, {"passes", "3"}}).Serialize();
  EXPECT_FALSE(Resume(bytes, {{"lambda", 0.1}}).options().Find<std::int64_t>("passes"));
  EXPECT_THAT(ErrorOf<OptionError>([&] { Resume(bytes, {{"lambda", 0.2}}); }),
              HasSubstr("another 'lambda'"));
}

}  // namespace
}  // namespace sparsel1::testing
