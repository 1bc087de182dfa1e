#include <cmath>

#include "sparsel1/text.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

using Ints = std::vector<std::int32_t>;
using Longs = std::vector<std::int64_t>;
using Reals = std::vector<double>;

// With weights of 1, 10 and 100, a margin spells out its row.
Reals Spell(const Matrix& matrix) {
  return Model({.classes = {"0", "1"}}, 0, {{0, 1}, {1, 10}, {2, 100}}).Margins(matrix);
}

TEST(Matrix, EveryLayoutGivesTheSameRows) {
  const Reals expected{201, 0, 430};
  const std::vector<float> floats{2, 1, 3, 4};
  EXPECT_EQ(Spell(Matrix::FromCsr(Longs{0, 2, 2, 4}, Ints{2, 0, 1, 2}, floats)), expected);
  EXPECT_EQ(Spell(Matrix::FromCsc(3, Ints{0, 1, 2, 4}, Longs{0, 2, 2, 0}, Reals{1, 3, 4, 2})),
            expected);
  EXPECT_EQ(Spell(Matrix::FromDense(3, 3, Reals{1, 0, 2, 0, 0, 0, 0, 3, 4})), expected);
  EXPECT_EQ(
      Spell(Matrix::FromDense(3, 3, Reals{1, 0, 0, 0, 0, 3, 2, 0, 4}, DenseOrder::kColumnMajor)),
      expected);
}

TEST(Matrix, ValuesStayExactAsTheStorageWidens) {
  Reals values(40'000, 1);  // Several blocks: constant, then float, then double.
  values[20'000] = 0.5;
  values.back() = 1700000000.123;
  EXPECT_EQ(Spell(Matrix::FromDense(std::ssize(values), 1, values)), values);
  std::string text;
  for (const double value : values) text += "1 0:" + FormatNumber(value) + "\n";
  EXPECT_EQ(Spell(Parse(text).features()), values);
}

TEST(Matrix, ZerosAreDroppedAndRepeatsAddedUp) {
  for (const Matrix& matrix :
       {Matrix::FromCsr(Ints{0, 3, 5}, Ints{0, 1, 1, 0, 2}, Reals{0, 2, 2, 2, 2}),
        Matrix::FromCsc(2, Ints{0, 2, 4, 5}, Ints{0, 1, 0, 0, 1}, Reals{0, 2, 2, 2, 2}),
        Matrix::FromCsc(2, Ints{0, 1, 3, 4}, Ints{1, 0, 0, 1}, Reals{2, 2, 2, 2})}) {
    EXPECT_THAT(Spell(matrix), ElementsAre(40, 202));
    EXPECT_EQ(matrix.num_nonzeros(), 3);
  }
  const Matrix constant = Matrix::FromCsc(2, Ints{0, 2}, Ints{0, 1}, Reals{0, 2});
  EXPECT_THAT(Spell(constant), ElementsAre(0, 2));
  EXPECT_EQ(constant.num_nonzeros(), 1);
}

TEST(Matrix, FeaturesKeepTheirNumbersHoweverFarApart) {
  for (const std::int64_t last : Longs{9, 20'000, 2'000'000'000, 5'000'000'000}) {
    const Longs features{3, last, 0, 3};
    Longs offsets(3);
    Longs found(4);
    Reals values(4);
    Matrix::FromCsr(Ints{0, 2, 4}, features, Reals{1, 2, 3, 4}).ToCsr(offsets, found, values);
    EXPECT_EQ(found, features);
  }
}

TEST(Matrix, ColumnsComeOutForTheFeaturesThatOccur) {
  const Matrix matrix = Parse("1 2:5 9:6\n0\n1 2:7\n").features();
  Longs features(2);
  Longs offsets(3);
  Ints rows(3);
  Reals values(3);
  matrix.ToCsc(features, offsets, rows, values);
  EXPECT_THAT(features, ElementsAre(2, 9));
  EXPECT_THAT(offsets, ElementsAre(0, 2, 3));
  EXPECT_THAT(rows, ElementsAre(0, 2, 0));
  EXPECT_THAT(values, ElementsAre(5, 7, 6));
  EXPECT_THAT(ErrorOf([&] { matrix.ToCsc({}, offsets, rows, values); }), HasSubstr("2 features"));
}

TEST(Matrix, InconsistentArraysAreRefused) {
  const auto csr = [](const Ints& offsets, const Ints& features, const Reals& values) {
    return ErrorOf([&] { Matrix::FromCsr(offsets, features, values); });
  };
  EXPECT_THAT(csr({0, 2}, {0}, {1, 1}), HasSubstr("1 indices for 2 values"));
  EXPECT_THAT(csr({0, 3}, {0, 1}, {1, 1}), HasSubstr("end at the number of values"));
  EXPECT_THAT(csr({0, 3, 2}, {0, 1}, {1, 1}), HasSubstr("must not decrease"));
  EXPECT_THAT(csr({0, 1}, {-1}, {1}), HasSubstr("cannot be negative"));
  EXPECT_THAT(csr({0, 0, 1}, {4}, {std::nan("")}), HasSubstr("row 2, feature 4"));
  EXPECT_THAT(ErrorOf([] { Matrix::FromCsc(2, Ints{0, 1}, Ints{2}, Reals{1}); }),
              HasSubstr("row index 2"));
  const Reals infinite{0, HUGE_VAL};
  EXPECT_THAT(ErrorOf([&] { Matrix::FromDense(2, 1, infinite); }), HasSubstr("row 2, feature 0"));
  EXPECT_THAT(ErrorOf([&] { Matrix::FromCsc(9, Ints{0, 2}, Ints{2, 6}, infinite, 1); }),
              HasSubstr("row 7, feature 1"));
  EXPECT_THAT(ErrorOf([] { Matrix::FromDense(2, 2, Reals{1}); }), HasSubstr("2 by 2"));
}

TEST(Dataset, LabelsAndWeightsMustFitTheRows) {
  const auto error = [](const Reals& labels, const Reals& weights) {
    return ErrorOf(
        [&] { return Dataset(Matrix::FromDense(2, 1, Reals{1, 2}), Labels(labels), weights); });
  };
  EXPECT_THAT(error({1}, {}), HasSubstr("1 labels for 2 rows"));
  EXPECT_THAT(error({1, 0}, {1, -1}), HasSubstr("row 2: a row's weight"));
  EXPECT_THAT(error({1, 0}, {std::nan(""), 1}), HasSubstr("row 1: a row's weight"));
}

TEST(Dataset, IsDescribed) {
  const Description description = Describe(Parse("b 3:-2 90000:4\na\n5:1\nB 3:1\n"));
  EXPECT_EQ(description.num_features, 3);
  EXPECT_EQ(description.last_feature, 90000);
  EXPECT_EQ(description.min_value, -2);
  EXPECT_EQ(description.num_empty_rows, 1);
  EXPECT_EQ(description.num_unlabelled_rows, 1);
  EXPECT_EQ(description.classes.value().at(1).num_rows, 2);
}

}  // namespace
}  // namespace sparsel1::testing
