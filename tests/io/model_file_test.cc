#include "sparsel1/model_file.h"

#include <csignal>
#include <cstdlib>
#include <locale>

#include "sparsel1/files.h"
#include "sparsel1/fit.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

TEST(ModelFile, ReadsBackExactly) {
  const Model model({.classes = {"nein", "ja \"ü\""}}, 0.1 + 0.2,
                    {{0, 5e-324}, {kMaxFeature, -1.0 / 3}},
                    {{"c", 0.3}, {"intercept", true}, {"seed", std::int64_t{7}}});
  const Model copy = ParseModel(SerializeModel(model));
  EXPECT_EQ(copy.classes(), model.classes());
  EXPECT_EQ(copy.intercept(), model.intercept());
  EXPECT_TRUE(std::ranges::equal(copy.coefficients(), model.coefficients()));
  EXPECT_EQ(copy.options().given(), model.options().given());
}

TEST(ModelFile, IsTheSameUnderADecimalCommaLocale) {
  const auto train = [] { return SerializeModel(Fit(Spambase(), {{"c", "0.5"}})); };
  const std::string plain = train();
  setenv("LOCPATH", SPARSEL1_LOCALE_DIR, 1);  // NOLINT(concurrency-mt-unsafe)
  const std::locale previous = std::locale::global(std::locale("de_DE.UTF-8"));
  EXPECT_EQ(std::to_string(0.5), "0,500000");
  EXPECT_EQ(train(), plain);
  EXPECT_EQ(SerializeModel(ParseModel(plain)), plain);
  std::locale::global(previous);
}

TEST(ModelFile, EveryTruncationIsRefused) {
  const std::string text = SerializeModel(Fit(Parse(kFixtureT), {{"c", 2.0}}));
  for (std::size_t size = 0; size + 1 < text.size(); ++size) {
    EXPECT_THAT(ErrorOf([&] { ParseModel(text.substr(0, size), "m.json"); }),
                HasSubstr("m.json: this is not a whole sparsel1 model"));
  }
}

TEST(ModelFile, DamageIsNamed) {
  const auto error = [](const std::string& from, const std::string& to) {
    std::string text = SerializeModel(Model({.classes = {"0", "1"}}, 0.5, {{3, 1.25}, {4, 2}}));
    text.replace(text.find(from), from.size(), to);
    return ErrorOf([&] { ParseModel(text); });
  };
  EXPECT_THAT(error("\"version\": 1", "\"version\": 2"), HasSubstr("format version 2"));
  EXPECT_THAT(error("sparsel1-model", "other"), HasSubstr("not a sparsel1 model"));
  EXPECT_THAT(error("\"intercept\"", "\"bias\""), HasSubstr("'intercept' is missing"));
  EXPECT_THAT(error("1.25,", ""), HasSubstr("1 weights for 2 features"));
  EXPECT_THAT(error("3,", "-3,"), HasSubstr("'features' must hold whole numbers"));
  EXPECT_THAT(error("3,", "4,"), HasSubstr("feature 4 has two weights"));
  EXPECT_THAT(error("0.5", std::string(100'000, '[')), HasSubstr("nested deeper"));
  EXPECT_THAT(error("\n}\n", "\n}\n{}"), HasSubstr("other text follows"));
}

TEST(ModelFile, AKillDuringASaveLeavesTheOldOneWhole) {
  const ScratchFolder folder;
  folder.Write("m.json", "old");
  const auto write_half = [](const Sink& sink) {
    sink("half");
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(WriteAtomically(folder.path() / "m.json", write_half),
              ::testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(folder.Read("m.json"), "old");
}

TEST(ModelFile, SavingReplacesTheFileBehindALinkAndLeavesNothingElse) {
  namespace fs = std::filesystem;
  const ScratchFolder folder;
  folder.Write("m.json", "old");
  fs::permissions(folder.path() / "m.json", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("m.json", folder.path() / "link");
  SaveModel(Model({.classes = {"0", "1"}}, 2, {}), folder.path() / "link");
  EXPECT_EQ(LoadModel(folder.path() / "m.json").intercept(), 2);
  EXPECT_EQ(fs::status(folder.path() / "m.json").permissions() & fs::perms::others_read,
            fs::perms::none);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

}  // namespace
}  // namespace sparsel1::testing
