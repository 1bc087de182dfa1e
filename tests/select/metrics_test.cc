#include "sparsel1/metrics.h"

#include <cmath>

#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

Metrics Score(const std::string& text) {
  return Evaluate(Model({.classes = {"0", "1"}}, kInterceptOfT, {{1, kWeightOfT}}), Parse(text));
}

TEST(Metrics, MatchHandCountsWithRowsRepeatedOrWeighted) {
  for (const std::string text : {kFixtureT, "1 cost:3 1:1\n0 1:1\n1\n0 cost:3\n"}) {
    const Metrics metrics = Score(text);
    EXPECT_DOUBLE_EQ(metrics.accuracy.value(), 0.75);
    EXPECT_DOUBLE_EQ(metrics.auc.value(), (9 + 6.0 / 2) / 16);  // Nine pairs right, six tied.
    EXPECT_NEAR(metrics.log_loss.value(), -0.75 * std::log(0.625) - 0.25 * std::log(0.375), 1e-14);
  }
}

TEST(Metrics, AucIsUndefinedForOneClass) { EXPECT_FALSE(Score("1 1:1\n1\n").auc); }

TEST(Metrics, AForeignLabelIsRefused) {
  EXPECT_THAT(ErrorOf([] { Score("1\n-1\n"); }),
              HasSubstr("t.svm:2: the label '-1' is not one of"));
}

}  // namespace
}  // namespace sparsel1::testing
