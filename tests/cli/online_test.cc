#include "cli/shell.h"

namespace sparsel1::testing {
namespace {

TEST_F(Cli, TwoHalvesInTwoProcessesGiveTheSameFileAsTheWhole) {
  folder.Write("all.svm", RandomProblem({.num_rows = 1000}).ToLibsvm());
  for (const std::string solver : {"truncated-gradient", "ftrl"}) {
    const Outcome outcome = Run("set -e; flags='--lambda 0.01 --solver " + solver + R"('
      sparsel1 train all.svm -o whole.json $flags
      head -437 all.svm | sparsel1 train - --checkpoint state $flags
      tail -563 all.svm | gzip | sparsel1 train - -o halves.json --resume state --checkpoint state)");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("progressive_loss"));
    EXPECT_EQ(folder.Read("halves.json"), folder.Read("whole.json"));
  }
}

TEST_F(Cli, StreamingMistakesAreExplained) {
  const auto error = [&](const std::string& flags) {
    return Run("cat t.svm | sparsel1 train - -o m.json " + flags).err;
  };
  EXPECT_THAT(error("--solver ftrl --passes 2"), HasSubstr("can be read only once"));
  EXPECT_EQ(error("--solver ftrl --passes 2 --shuffle"), "");
  EXPECT_THAT(error("--solver ftrl --c 1"), HasSubstr("give lambda"));
  EXPECT_THAT(error("--checkpoint state"), HasSubstr("choose truncated-gradient or ftrl"));
  EXPECT_THAT(error("--resume t.svm"), HasSubstr("t.svm: this is not a sparsel1 checkpoint"));
  EXPECT_THAT(error("--solver ftrl --checkpoint m.json"), HasSubstr("would overwrite the model"));
}

TEST_F(Cli, PredictionsAndMeasuresFollowTheLoss) {
  Run("for loss in hinge squared; do sparsel1 train t.svm -o $loss --solver ftrl --loss $loss "
      "--passes 50; done");
  EXPECT_EQ(Run("sparsel1 predict hinge t.svm").out, "1\n1\n1\n1\n0\n0\n0\n0\n");
  EXPECT_THAT(Run("sparsel1 predict hinge t.svm --output probability").err,
              HasSubstr("no probabilities"));
  EXPECT_NEAR(Run("sparsel1 evaluate squared t.svm --json").json().at("rmse").get<double>(),
              std::sqrt(3.0 / 16), 0.01);
}

TEST_F(Cli, StabilityShowsErrorNonzerosAndKappa) {
  folder.Write("all.svm", RandomProblem({.num_rows = 1000}).ToLibsvm());
  const nlohmann::json result =
      Run("sparsel1 stability all.svm --solver stabilized --orderings 3 --json").json();
  EXPECT_LT(result.at("error"), 0.3);
  EXPECT_GE(result.at("nonzeros"), 10);
  EXPECT_GT(result.at("kappa"), 0.7);
  Run("sparsel1 train all.svm -o m.json --solver stabilized");
  EXPECT_THAT(Run("sparsel1 coefficients m.json --top 1 --selection").out,
              ::testing::EndsWith("\t1\n"));
}

TEST_F(Cli, CtrlCEndsAnEndlessStreamAndKeepsItsWork) {
  // More than a pipe and a piece hold has been written before the signal, so some has been learned.
  const Outcome outcome = Run(R"(set -m; mkfifo pipe
    sparsel1 train pipe -o m.json --checkpoint state --solver ftrl --threads 1 &
    { yes $'1 1:1\n0 2:1' | head -400000; kill -INT $!; yes $'1 1:1\n0 2:1'; } >pipe
    wait $!)");
  EXPECT_EQ(outcome.status, 130);
  EXPECT_THAT(folder.Read("m.json.interrupted"), HasSubstr("cancelled"));
  EXPECT_EQ(Run("sparsel1 train t.svm -o m.json --resume state.interrupted").status, 0);
}

}  // namespace
}  // namespace sparsel1::testing
