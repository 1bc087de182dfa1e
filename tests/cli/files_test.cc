#include "cli/shell.h"
#include "sparsel1/model_file.h"

namespace sparsel1::testing {
namespace {

TEST_F(Cli, CompressedPipedAndJoinedInputGivesTheSameModel) {
  Run("sparsel1 train t.svm -o plain.json --c 2");
  for (const std::string tool : {"cat", "gzip", "bzip2", "xz"}) {
    for (const std::string source :
         {"$tool <t.svm >packed; sparsel1 train packed", "$tool <t.svm | sparsel1 train -",
          "(head -3 t.svm | $tool; tail -5 t.svm | $tool) | sparsel1 train -"}) {
      const Outcome outcome =
          Run("rm -f m.json; tool=" + tool + "; " + source + " -o m.json --c 2");
      EXPECT_EQ(folder.Read("m.json"), folder.Read("plain.json")) << tool << source << outcome.err;
    }
  }
}

TEST_F(Cli, ACutOrDamagedCompressedFileIsRefused) {
  folder.Write("big.svm", RandomProblem({.num_rows = 6000}).ToLibsvm());
  for (const std::string tool : {"gzip", "bzip2 -1", "xz -1"}) {
    Run(tool + " <big.svm >whole");
    const std::string whole = folder.Read("whole");
    std::string damaged = whole;
    damaged[damaged.size() / 2] ^= 1;
    for (const std::string& bytes :
         {whole.substr(0, whole.size() / 2), whole.substr(0, whole.size() - 3), damaged}) {
      folder.Write("packed", bytes);
      const Outcome outcome = Run("sparsel1 inspect packed");
      EXPECT_EQ(outcome.status, 1) << tool << bytes.size();
      EXPECT_THAT(outcome.err, HasSubstr("packed:"));
    }
  }
}

TEST_F(Cli, BadInputNamesItsPlaceAndKeepsTheOldModel) {
  folder.Write("m.json", "old");
  folder.Write("bad.svm", "1 1:1\n0 1:nan\n");
  const Outcome outcome = Run("sparsel1 train bad.svm -o m.json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.err, "sparsel1: error: bad.svm:2: the value in '1:nan' is not finite\n");
  EXPECT_THAT(Run("sparsel1 train absent.svm -o m.json").err, HasSubstr("absent.svm: cannot read"));
  EXPECT_EQ(folder.Read("m.json"), "old");
}

TEST_F(Cli, AFailedWriteIsAnErrorAndKeepsTheOldModel) {
  folder.Write("m.json", "old");
  const Outcome outcome =
      Run("set -o pipefail; (ulimit -f 0; sparsel1 train t.svm -o m.json 2>&1) | cat");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("m.json: cannot write"));
  EXPECT_EQ(folder.Read("m.json"), "old");
  EXPECT_EQ(Run("sparsel1 inspect t.svm >/dev/full").status, 1);
  for (const std::string flag : {"-o", "--checkpoint"}) {
    EXPECT_THAT(Run("sparsel1 train t.svm --solver ftrl " + flag + " /dev/full").err,
                HasSubstr("/dev/full: cannot write: No space left on device"));
  }
}

TEST_F(Cli, CtrlCSavesTheBestSoFarBesideTheOldModel) {
  folder.Write("m.json", "old");
  folder.Write("slow.svm", NestedFields(40'000, 1).ToLibsvm());
  const Outcome outcome = Run(R"(set -m
    sparsel1 train slow.svm -o m.json --c 1000 --tolerance 1e-14 --solver lbfgs-star --threads 1 &
    )" + std::string(kInterruptOnceSolving));
  EXPECT_EQ(outcome.status, 130);
  EXPECT_EQ(folder.Read("m.json"), "old");
  EXPECT_EQ(LoadModel(folder.path() / "m.json.interrupted").summary().termination,
            Termination::kCancelled);
}

}  // namespace
}  // namespace sparsel1::testing
