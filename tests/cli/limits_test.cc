// The command under caps on its memory and its processor time, which sanitizers would exceed.
#ifndef __SANITIZE_ADDRESS__

#include "cli/shell.h"
#include "sparsel1/model_file.h"

namespace sparsel1::testing {
namespace {

class Capped : public Cli {
 protected:
  // `input` is a command whose output the other gets.
  Outcome RunCapped(int megabytes, const std::string& arguments, const std::string& input = ":") {
    return Run("(" + input + ") | (ulimit -t 20 -s 512 -d " + std::to_string(1024 * megabytes) +
               "; exec sparsel1 " + arguments + ")");
  }

  void ExpectRefusal(int megabytes, const std::string& arguments, const std::string& input,
                     const std::string& cause) {
    const Outcome outcome = RunCapped(megabytes, arguments, input);
    EXPECT_EQ(outcome.status, 1) << input;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << input;
  }

  static std::string Endless(const std::string& piece) {
    return "yes '" + piece + "' | tr -d '\\n'";
  }
};

TEST_F(Capped, TwoRowsWithAHugeIndexTrainInAFewMegabytes) {
  folder.Write("far.svm", "1 2000000000:1\n0 1:1\n");
  for (const std::string solver :
       {"auto --c 10", "lbfgs-star --c 10", "truncated-gradient", "ftrl", "stabilized"}) {
    const Outcome outcome = RunCapped(8, "train far.svm -o m.json --threads 2 --solver " + solver);
    ASSERT_EQ(outcome.status, 0) << solver << outcome.err;
    if (solver != "stabilized") {
      EXPECT_GT(LoadModel(folder.path() / "m.json").Weight(2'000'000'000), 0) << solver;
    }
    EXPECT_EQ(RunCapped(8, "predict m.json far.svm").status, 0) << solver;
  }
}

TEST_F(Capped, AnEndlessLineIsRefused) {
  for (const std::string format : {"libsvm", "csv"}) {
    ExpectRefusal(900, "inspect - --threads 2 --format " + format,
                  "echo 1; " + Endless(std::string(999, '1')),
                  "standard input:2: the line is longer than the limit of 256 MiB");
  }
}

TEST_F(Capped, TooManyColumnsAreRefused) {
  ExpectRefusal(400, "inspect - --separator ,", "head -c 50M /dev/zero | tr '\\0' ,",
                "more than 8000000 columns");
}

TEST_F(Capped, TooManyClassesAreRefused) {
  for (const std::string solver : {"auto", "ftrl"}) {
    ExpectRefusal(200, "train - -o m.json --threads 2 --solver " + solver,
                  "seq -f 'c%g 1:1' 200000",
                  "standard input:1001: the label 'c1001' makes 1001 classes");
  }
}

TEST_F(Capped, ALongNamespaceIsRefused) {
  ExpectRefusal(50, "inspect - --format vw --threads 2",
                "printf '1 |%0100000d' 0; yes ' a' | head -100000 | tr -d '\\n'",
                "longer than the limit of 256 bytes");
}

TEST_F(Capped, NoSizeThatAFileClaimsIsBelieved) {
  Run("sparsel1 train t.svm -o m.json");
  const std::string matrix = "printf '%s\\n' '%%MatrixMarket matrix coordinate real general' ";
  ExpectRefusal(8, "predict m.json -", matrix + "'2000000000 2 1' '1 1 1'", "rows are empty");
  ExpectRefusal(8, "predict m.json -", matrix + "'2000000000 2 9000000000' '1 1 1'",
                "ends after 1");
  ExpectRefusal(8, "coefficients /dev/stdin",
                "echo solver_type L1R_LR nr_class 2 label 1 0 nr_feature 2000000000 bias 1 w 1",
                "cut short");
}

TEST_F(Capped, DeepNestingIsRefused) {
  ExpectRefusal(50, "coefficients /dev/stdin",
                R"(printf '{"a":'; head -c 9M /dev/zero | tr '\0' [)",
                "nested deeper than the limit of 32");
}

TEST_F(Capped, EndlessDataInPlaceOfAModelOrACheckpointIsRefused) {
  ExpectRefusal(8, "coefficients /dev/stdin", "yes 1 1:1", "not a sparsel1 model");
  ExpectRefusal(8, "train t.svm -o m.json --resume /dev/stdin", "yes 1 1:1",
                "not a sparsel1 checkpoint");
}

TEST_F(Capped, AModelOfAVeryWideTableOpens) {
  constexpr int kWidth = 300'000;
  Encoding encoding{.kind = Encoding::Kind::kTable, .features = {{.id = 1}}};
  for (int j = 0; j < kWidth; ++j) encoding.columns.push_back({.name = "x" + std::to_string(j)});
  SaveModel(Model({.loss = Loss::kSquared, .encoding = std::make_shared<Encoding>(encoding)}, 1,
                  {{1, 2}}),
            folder.path() / "m.json");
  EXPECT_EQ(RunCapped(400, "predict m.json --set x0=3").out, "7\n");
}

// Wherever the cap falls, a run either works or says so, and no file is harmed.
TEST_F(Capped, RunningOutOfMemoryIsAnErrorThatKeepsTheOldModel) {
  Run(R"(awk 'BEGIN { for (i = 0; i < 40000; ++i) print i % 2, "|w a" i, "b" i % 7 }' >big.vw
    awk 'BEGIN { for (i = 0; i < 40000; ++i) print "a" i "," i % 7 "," i % 2 }' | xz >big.csv.xz
    sparsel1 train big.vw --solver ftrl -o big.json --checkpoint state)");
  for (const std::string arguments :
       {"train big.vw --c 100 --threads 4", "cv big.csv.xz --cs 1,10 --folds 3 --threads 4",
        "train big.vw --resume state --threads 4", "export big.json --format onnx"}) {
    int num_failures = 0;
    for (int megabytes = 2;; megabytes += 1 + megabytes / 12) {
      folder.Write("m.json", "old");
      const Outcome outcome = RunCapped(megabytes, arguments + " -o m.json");
      if (outcome.status == 0) break;
      ++num_failures;
      ASSERT_EQ(outcome.status, 1) << arguments << " in " << megabytes << " MB: " << outcome.err;
      ASSERT_THAT(outcome.err, HasSubstr("error: out of memory")) << arguments;
      ASSERT_EQ(folder.Read("m.json"), "old");
    }
    EXPECT_GT(num_failures, 2) << arguments;
  }
  EXPECT_EQ(Run("ls -A | grep sparsel1").out, "");
}

}  // namespace
}  // namespace sparsel1::testing

#endif
