#include "cli/shell.h"
#include "sparsel1/model_file.h"
#include "sparsel1/options.h"
#include "sparsel1/text.h"

namespace sparsel1::testing {
namespace {

using ::testing::MatchesRegex;
using ::testing::StartsWith;

TEST_F(Cli, TrainPrintsItsSummaryAsJson) {
  const Outcome outcome = Run("sparsel1 train t.svm -o m.json --c 2 --json --trace trace.csv");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  const nlohmann::json summary = outcome.json();
  EXPECT_NEAR(summary.at("objective").get<double>(), 10.585012 / 16, 1e-7);
  EXPECT_EQ(summary.at("nonzeros"), 1);
  EXPECT_EQ(summary.at("converged"), true);
  EXPECT_EQ(summary.at("termination"), "converged");
  EXPECT_GT(summary.at("load_seconds"), 0);
  EXPECT_GT(summary.at("solve_seconds"), 0);
  const std::string trace = folder.Read("trace.csv");
  EXPECT_THAT(trace, StartsWith("iteration,seconds,objective,nonzeros,active_features\n0,"));
  EXPECT_EQ(std::ranges::count(trace, '\n'), summary.at("iterations").get<int>() + 2);
}

TEST_F(Cli, AModelPredictsEvaluatesAndListsItsWeights) {
  Run("sparsel1 train t.svm -o m.json --c 2");
  folder.Write("new.svm", "1:1 999:5\n0 2:7\n");
  EXPECT_THAT(Run("sparsel1 predict m.json new.svm").out,
              MatchesRegex("0\\.62(5|4999999)[0-9]*\n0\\.37(5|4999999)[0-9]*\n"));
  EXPECT_EQ(Run("sparsel1 predict m.json - --output class <new.svm").out, "1\n0\n");
  EXPECT_THAT(Run("sparsel1 predict m.json new.svm --output margin").out, StartsWith("0.510825"));
  EXPECT_EQ(Run("sparsel1 evaluate m.json t.svm --json").json().at("accuracy"), 0.75);
  const Model model = LoadModel(folder.path() / "m.json");
  EXPECT_EQ(Run("sparsel1 coefficients m.json").out, "(intercept)\t" +
                                                         FormatNumber(model.intercept()) + "\n1\t" +
                                                         FormatNumber(model.Weight(1)) + "\n");
}

TEST_F(Cli, InspectCountsRowsAndClasses) {
  const nlohmann::json description = Run("sparsel1 inspect t.svm --json").json();
  EXPECT_EQ(description.at("rows"), 8);
  EXPECT_EQ(description.at("classes").at("1"), 4);
}

TEST_F(Cli, NonConvergenceWarnsEvenWhenQuiet) {
  const Outcome outcome = Run("sparsel1 train t.svm -o m.json --c 2 -q --max-iterations 1");
  EXPECT_THAT(outcome.err, HasSubstr("warning: the fit has not converged"));
  EXPECT_THAT(folder.Read("m.json"), HasSubstr("\"converged\": false"));
}

TEST_F(Cli, HelpListsEveryOption) {
  const Outcome outcome = Run("sparsel1 train --help && sparsel1 cv --help");
  EXPECT_EQ(outcome.status, 0);
  for (const OptionSpec& spec : OptionTable()) {
    EXPECT_THAT(outcome.out, HasSubstr("--" + std::string(spec.name)));
  }
}

TEST_F(Cli, AWrongCommandLineExitsWithStatus2) {
  for (const std::string flags : {"--c -1", "--c 1 --lambda 1", "--alpha 1", "--trace t.svm"}) {
    EXPECT_EQ(Run("sparsel1 train t.svm -o m.json " + flags).status, 2) << flags;
  }
  EXPECT_EQ(Run("sparsel1 train t.svm -o ./t.svm").status, 2);
  EXPECT_EQ(folder.Read("t.svm"), kFixtureT);
}

TEST_F(Cli, TheDemoFindsSpam) {
  const Outcome outcome = Run("'" SPARSEL1_SOURCE_DIR "/samples/spam_filter.sh' m.json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("accuracy  0.9"), HasSubstr("word \"george\"")));
}

}  // namespace
}  // namespace sparsel1::testing
