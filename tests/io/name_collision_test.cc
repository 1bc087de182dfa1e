#include "sparsel1/online.h"
#include "sparsel1/record_scorer.h"
#include "support/hash.h"
#include "support/tables.h"

namespace sparsel1::testing {
namespace {

// The XXH3-64 hashes of these names differ only in the bit that HashName drops.
constexpr const char* kFirstText = "1 | vyqbBRHN\n-1 | other\n";
constexpr const char* kSecondText = "1 | teyOUDLO\n-1 | other\n";

auto NamesBothFeatures() { return AllOf(HasSubstr("'vyqbBRHN'"), HasSubstr("'teyOUDLO'")); }

TEST(NameCollision, IsRejectedWithinOneFile) {
  ASSERT_EQ(HashName("vyqbBRHN"), HashName("teyOUDLO"));
  EXPECT_THAT(Refusal(std::string(kFirstText) + kSecondText),
              AllOf(HasSubstr("t.csv:3:"), NamesBothFeatures()));
}

TEST(NameCollision, IsRejectedAcrossOnlineBatches) {
  OnlineLearner learner({{"solver", "ftrl"}});
  learner.PartialFit(ReadText(kFirstText));
  EXPECT_THAT(ErrorOf([&] { learner.PartialFit(ReadText(kSecondText)); }), NamesBothFeatures());
}

TEST(NameCollision, IsRejectedBetweenAModelAndItsInput) {
  const Model model = Fit(ReadText(kFirstText), {{"c", 100}, {"intercept", false}});
  ASSERT_GT(model.Weight(HashName("vyqbBRHN")), 0);
  EXPECT_THAT(
      ErrorOf([&] { return model.Predict(ReadFor(model, kSecondText), Prediction::kMargin); }),
      NamesBothFeatures());
  EXPECT_THAT(ErrorOf([&] {
                return RecordScorer(model).Predict({{{"teyOUDLO", "1"}}}, Prediction::kMargin);
              }),
              NamesBothFeatures());
  EXPECT_THAT(
      ErrorOf<OptionError>([] { Fit(ReadText(kFirstText), {{"penalty-factors", "teyOUDLO:0"}}); }),
      HasSubstr("'teyOUDLO'"));
}

}  // namespace
}  // namespace sparsel1::testing
