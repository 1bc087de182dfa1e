#include "sparsel1/options.h"

#include "support/checks.h"

namespace sparsel1::testing {
namespace {

std::string RefusalOfOption(std::string_view name, const std::string& text) {
  return ErrorOf<OptionError>([&] { Options().Set(name, text); });
}

TEST(Options, UnknownNameIsRejected) {
  EXPECT_EQ(RefusalOfOption("alpha", "1"), "there is no option 'alpha'");
}

TEST(Options, AValueOutOfRangeNamesTheRule) {
  EXPECT_EQ(RefusalOfOption("l1-ratio", "1.5"), "l1-ratio must be a number from 0 to 1, got '1.5'");
  EXPECT_THAT(RefusalOfOption("c", "nan"), HasSubstr("got 'nan'"));
  EXPECT_THAT(RefusalOfOption("c", "0,5"), HasSubstr("got '0,5'"));
  EXPECT_THAT(RefusalOfOption("lower-bounds", "0,3:1"), HasSubstr("<= 0, got '3:1'"));
  EXPECT_THAT(RefusalOfOption("cs", "1;2"), HasSubstr("with commas"));
  EXPECT_THAT(RefusalOfOption("threads", "1.5"), HasSubstr("a whole number"));
  EXPECT_THAT(RefusalOfOption("solver", "sag"), HasSubstr("one of auto, lbfgs-star"));
}

TEST(Options, ContradictionsAndIgnoredOptionsAreRejected) {
  const auto error = [](const Options& options) {
    return ErrorOf<OptionError>([&] { options.Validate(); });
  };
  EXPECT_THAT(error({{"c", 1.0}, {"lambda", 1.0}}), HasSubstr("give only one"));
  EXPECT_THAT(error({{"solver", "lbfgs-star"}, {"engine", "newton"}}), HasSubstr("does not apply"));
  EXPECT_THAT(error({{"solver", "ftrl"}, {"clip", true}}), HasSubstr("the loss 'logistic'"));
  EXPECT_THAT(error({{"solver", "truncated-gradient"}, {"shrinkage", "rounding"}}),
              HasSubstr("needs a threshold"));
}

TEST(Options, TheManualListsEveryOptionWithItsDefault) {
  const std::string manual =
      (std::ostringstream() << std::ifstream(SPARSEL1_SOURCE_DIR "/docs/options.md").rdbuf()).str();
  for (const OptionSpec& spec : OptionTable()) {
    std::string row = "| `" + std::string(spec.name) + "` | ";
    if (Options().Lookup(spec.name)) row += std::string(spec.default_text) + " |";
    EXPECT_NE(manual.find(row), std::string::npos) << row;
  }
}

}  // namespace
}  // namespace sparsel1::testing
