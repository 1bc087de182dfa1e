#include "sparsel1/row_scorer.h"

#include <array>
#include <cmath>

#include "model/weight_table.h"
#include "sparsel1/fit.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

double Margin(const Model& model, const std::vector<std::int64_t>& features,
              const std::vector<double>& values) {
  double margin = 0;
  RowScorer(model).Predict(features, values, 0, Prediction::kMargin, {&margin, 1});
  return margin;
}

TEST(WeightTable, FindsEachFeatureAndNoOther) {
  for (const FeatureId stride :
       {FeatureId{2}, FeatureId{1} << 32U, FeatureId{0x2545F4914F6CDD1E}}) {
    for (const FeatureId count : {0, 1, 2, 3, 100, 50'000}) {
      std::vector<Coefficient> coefficients;
      coefficients.reserve(count);
      for (FeatureId k = 0; k < count; ++k)
        coefficients.push_back({k * stride, static_cast<double>(k + 1)});
      const WeightTable table(coefficients);
      EXPECT_EQ(table[1], 0);
      EXPECT_TRUE(std::ranges::all_of(coefficients,
                                      [&](Coefficient entry) {
                                        return table[entry.feature] == entry.weight &&
                                               table[entry.feature + 1] == 0;
                                      }))
          << count << " features, " << stride << " apart";
    }
  }
}

TEST(RowScorer, GivesTheBitsOfABatch) {
  Problem problem = RandomProblem({});
  const Dataset two_classes = problem.ToDataset();
  for (std::size_t row = 0; row < problem.rows.size(); row += 3) problem.labels[row] = 2;
  const Dataset three_classes = problem.ToDataset();
  for (const Model& model :
       {Fit(two_classes), Fit(three_classes),
        Fit(two_classes,
            {{"solver", "ftrl"}, {"hash-bits", std::int64_t{5}}, {"normalize", true}})}) {
    const RowScorer scorer(model);
    std::vector<double> by_row;
    for (Problem::Row row : problem.rows) {
      std::ranges::sort(row);
      std::vector<std::int32_t> features;
      std::vector<double> values;
      for (const auto& [feature, value] : row) {
        features.push_back(feature);
        values.push_back(value);
      }
      by_row.resize(by_row.size() + model.outputs().size());
      scorer.Predict(features, values, 0, Prediction::kProbability,
                     std::span(by_row).last(model.outputs().size()));
    }
    EXPECT_EQ(by_row, model.Predict(two_classes, Prediction::kProbability));
  }
}

TEST(RowScorer, NormalisesByTheNonzerosOnceRepeatsAreAddedUp) {
  const Model model({.loss = Loss::kSquared, .normalize_rows = true}, 0, {{1, 1}, {2, 1}});
  EXPECT_DOUBLE_EQ(Margin(model, {2, 1, 2, 7}, {1, 1, 1, 0}), 3 / std::sqrt(2));
}

TEST(RowScorer, NamesABadEntryThoughItsWeightIsZero) {
  const Model model({.loss = Loss::kSquared}, 0, {{1, 1}});
  EXPECT_THAT(ErrorOf([&] { Margin(model, {1, 5}, {1, INFINITY}); }), HasSubstr("feature 5"));
  EXPECT_THAT(ErrorOf([&] { Margin(model, {-1}, {1}); }), HasSubstr("cannot be negative"));
}

TEST(RowScorer, ADenseRowThatWouldShiftTheFeaturesIsRefused) {
  const Model model = Fit(Parse(kFixtureT), {{"c", 2.0}});
  const std::vector<double> row = {1};
  std::array<double, 1> result{};
  const auto names_both_ranges = AllOf(HasSubstr("features 1 to 1"), HasSubstr("holds 0 to 0"));
  EXPECT_THAT(ErrorOf([&] { RowScorer(model).PredictDense(row, 0, Prediction::kMargin, result); }),
              names_both_ranges);
  EXPECT_THAT(ErrorOf([&] { return model.Margins(Matrix::FromDense(1, 1, row)); }),
              names_both_ranges);
  EXPECT_NEAR(model.Margins(Matrix::FromDense(1, 1, row, DenseOrder::kRowMajor, 1))[0],
              kWeightOfT + kInterceptOfT, 1e-3);
}

}  // namespace
}  // namespace sparsel1::testing
