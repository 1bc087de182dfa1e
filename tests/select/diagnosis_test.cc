#include "sparsel1/diagnosis.h"

#include <set>

#include "sparsel1/fit.h"
#include "sparsel1/holdout.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

TEST(Diagnosis, MatchesAHandCount) {
  const Dataset data = Parse(kFixtureT);
  const Diagnosis diagnosis = Diagnose(Fit(data, {{"c", 2.0}}), data);
  ASSERT_EQ(diagnosis.roc.size(), 3);
  EXPECT_EQ(diagnosis.roc[1].x, 0.25);
  EXPECT_EQ(diagnosis.precision_recall[0].y, 0.75);
  EXPECT_NEAR(diagnosis.calibration[0].x, 0.375, 1e-4);
  EXPECT_EQ(diagnosis.calibration[0].y, 0.25);
  EXPECT_THAT(diagnosis.confusion[30], ElementsAre(0, 4, 0, 4));
  EXPECT_THAT(diagnosis.confusion[50], ElementsAre(3, 1, 1, 3));
  const ClassRates rates = RatesOf({5, 1, 3, 1}, 1);
  EXPECT_THAT((std::vector{rates.accuracy, rates.prevalence, rates.precision, rates.recall,
                           rates.false_alarms}),
              ElementsAre(0.6, 0.4, 0.5, 0.25, 1.0 / 6));
}

TEST(Diagnosis, TheCurveEnclosesTheAuc) {
  const Dataset data = RandomProblem({.num_rows = 3000, .weighted = true}).ToDataset();
  const Diagnosis diagnosis = Diagnose(Fit(data, {{"loss", "squared-hinge"}}), data);
  double area = 0;
  for (CurvePoint last; const CurvePoint point : diagnosis.roc) {
    area += (point.x - last.x) * (point.y + last.y) / 2;
    last = point;
  }
  EXPECT_NEAR(area, diagnosis.metrics.auc.value(), 1e-4);
  EXPECT_TRUE(diagnosis.calibration.empty());
}

TEST(HoldOut, SplitsEachClassAndLeavesARareOneToTrainOn) {
  std::string text = "rare\n";
  for (int row = 0; row < 30; ++row) text += row < 10 ? "a\n" : "b\n";
  const Dataset data = Parse(text);
  std::set<std::string> places;
  std::vector<std::int64_t> counts;
  for (const HoldOutPart part : {HoldOutPart::kTraining, HoldOutPart::kTest}) {
    const Dataset side = HoldOut(data, 0.6, part);
    for (std::int64_t row = 0; row < side.num_rows(); ++row)
      places.insert(side.origin().Locate(row));
    for (const LabelClass& label : side.labels().Classes(9)) counts.push_back(label.num_rows);
  }
  EXPECT_THAT(counts, ElementsAre(4, 8, 1, 6, 12));
  EXPECT_EQ(places.size(), 31);
}

}  // namespace
}  // namespace sparsel1::testing
