#include "cli/shell.h"

namespace sparsel1::testing {
namespace {

TEST_F(Cli, CvNeedsNoOtherFlagAndSelectKeepsItsPredictions) {
  folder.Write("all.svm",
               RandomProblem({.num_features = 100, .row_length = 20, .weighted = true}).ToLibsvm());
  const Outcome outcome = Run("sparsel1 cv all.svm -o m.json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("best"), HasSubstr("simplest"), HasSubstr("log-loss")));
  Run("sparsel1 select m.json all.svm >few.svm");
  EXPECT_LT(folder.Read("few.svm").size(), folder.Read("all.svm").size() * 2 / 3);
  EXPECT_NEAR(Run("sparsel1 evaluate m.json few.svm --json").json().at("log_loss").get<double>(),
              Run("sparsel1 evaluate m.json all.svm --json").json().at("log_loss").get<double>(),
              1e-14);
  const nlohmann::json renumbered =
      Run("sparsel1 select m.json all.svm --renumber | sparsel1 inspect - --json").json();
  EXPECT_EQ(renumbered.at("last_feature"), renumbered.at("features"));
}

TEST_F(Cli, CtrlCEndsALoadAndACrossValidation) {
  folder.Write("slow.svm", NestedFields(40'000, 1).ToLibsvm());
  const Outcome outcome = Run(R"(set -m
    mkfifo pipe; sparsel1 cv pipe & exec 3>pipe; kill -INT $!; wait $!; echo $?
    sparsel1 cv slow.svm -o m.json --cs 1000 --tolerance 1e-14 --solver lbfgs-star --threads 1 &
    )" + std::string(kInterruptOnceSolving) +
                              "; echo $?");
  EXPECT_EQ(outcome.out, "130\n130\n");
  EXPECT_EQ(folder.Read("m.json"), "");
}

TEST_F(Cli, PathSavesEveryModelInANewFolder) {
  const nlohmann::json path =
      Run("sparsel1 path t.svm --cs 0.5,2 -o models --json").json().at("path");
  ASSERT_EQ(path.size(), 2);
  EXPECT_THAT(Run("sparsel1 coefficients " + path[1].at("model").get<std::string>()).out,
              HasSubstr("1\t1.02165"));
  EXPECT_THAT(Run("sparsel1 path t.svm -o models").err, HasSubstr("new or empty"));
}

TEST_F(Cli, SeveralClassesGetAColumnEach) {
  folder.Write("three.svm", "a 1:1\nb 2:1\nc 3:1\na 1:1\nb 2:1\nc 3:1\n");
  EXPECT_THAT(Run("sparsel1 train three.svm -o m.json --c 10").out, HasSubstr("a, b, c"));
  EXPECT_EQ(Run("sparsel1 predict m.json three.svm | head -3").out, "a\nb\nc\n");
  EXPECT_EQ(
      std::ranges::count(Run("sparsel1 predict m.json three.svm --output probability").out, '\t'),
      12);
  EXPECT_EQ(std::ranges::count(Run("sparsel1 coefficients m.json").out, '\t'), 12);
  EXPECT_EQ(Run("sparsel1 train three.svm -o m.json --init m.json --c 20").status, 0);
}

}  // namespace
}  // namespace sparsel1::testing
