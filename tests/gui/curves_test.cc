#include "state/curves.h"

#include <gmock/gmock.h>

#include <cmath>

namespace sparsel1::gui {
namespace {

TEST(Curves, ThinningKeepsASpikeAndBothEnds) {
  Curve curve{"", {}};
  for (int k = 0; k <= 100'000; ++k) curve.points << QPointF(k, k == 54'321 ? 9 : std::sin(k));
  const QList<QPointF> shown = Visible(curve, {.max = 1e5}, {});
  EXPECT_LT(shown.size(), 600);
  EXPECT_TRUE(shown.contains(QPointF(54'321, 9)));
  EXPECT_EQ(shown.back().x() - shown.front().x(), 1e5);
}

TEST(Curves, ALogAxisSkipsZerosAndHasTicksWithinADecade) {
  Scale scale{.is_log = true};
  scale.Cover(std::log10(0.2), std::log10(0.8));
  EXPECT_GE(scale.Ticks().size(), 3);
  EXPECT_EQ(Visible({"", {{1, 0}, {2, 0.5}, {3, NAN}, {4, -1}}}, {}, scale).size(), 1);
}

TEST(Curves, TicksOfANarrowRangeDiffer) {
  Scale scale;
  scale.Cover(99.99991, 99.99997);
  const auto ticks = scale.Ticks();
  ASSERT_GE(ticks.size(), 2);
  EXPECT_NE(ticks[0].second, ticks[1].second);
}

TEST(Curves, ANameInCsvStaysText) {
  EXPECT_EQ(ToCsv({{"=1,2", {{0.5, 2}}}}, "x", "y"), "series,x,y\n\"'=1,2\",0.5,2\n");
}

}  // namespace
}  // namespace sparsel1::gui
