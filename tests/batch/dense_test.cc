#include <random>

#include "sparsel1/fit.h"
#include "sparsel1/model_file.h"
#include "sparsel1/path.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

Problem DenseProblem(int num_rows, int num_features) {
  std::mt19937 random(1);
  std::normal_distribution normal;
  Problem problem{.num_features = num_features, .rows = {}, .labels = {}, .weights = {}};
  for (int i = 0; i < num_rows; ++i) {
    const double common = normal(random);
    Problem::Row& row = problem.rows.emplace_back();
    for (int j = 0; j < num_features; ++j)
      row.emplace_back(j, j % 7 == 6 && i % 3 > 0 ? 0 : common + normal(random));
    problem.labels.push_back(row[0].second - row[1].second + normal(random) > 0 ? 1 : -1);
  }
  return problem;
}

TEST(DenseData, DenseCsrAndCscGiveTheSameFit) {
  constexpr std::int32_t kRows = 40;
  constexpr std::int32_t kColumns = 15;
  const Problem problem = DenseProblem(kRows, kColumns);
  std::vector<double> by_column;
  std::vector<double> values;
  std::vector<std::int32_t> rows;
  std::vector<std::int32_t> offsets{0};
  for (std::int32_t j = 0; j < kColumns; ++j) {
    for (std::int32_t i = 0; i < kRows; ++i) {
      if (by_column.emplace_back(problem.rows[i][j].second) == 0) continue;
      values.push_back(by_column.back());
      rows.push_back(i);
    }
    offsets.push_back(static_cast<std::int32_t>(rows.size()));
  }
  const auto fit = [&](const Matrix& matrix) {
    return SerializeModel(Fit(Dataset(matrix, Labels(problem.labels))));
  };
  const std::string expected = fit(problem.ToDataset().features());
  EXPECT_EQ(fit(Matrix::FromDense(kRows, kColumns, std::span<const double>(by_column),
                                  DenseOrder::kColumnMajor)),
            expected);
  EXPECT_EQ(
      fit(Matrix::FromCsc(kRows, std::span<const std::int32_t>(offsets),
                          std::span<const std::int32_t>(rows), std::span<const double>(values))),
      expected);
}

TEST(DenseData, AWidePathMissesNoFeature) {
  const Problem problem = DenseProblem(45, 700);
  for (const char* loss : {"logistic", "squared"}) {
    for (const Model& model :
         FitPath(problem.ToDataset(), {{"loss", loss}, {"tolerance", 1e-10}, {"grid-size", 25}})
             .models)
      EXPECT_LT(AuditModel(problem, model).worst_violation, 1e-3) << loss << model.summary().lambda;
  }
}

}  // namespace
}  // namespace sparsel1::testing
