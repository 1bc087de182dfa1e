// Changes to a problem whose effect on the optimum is known. A ridge term makes that unique.

#include <array>
#include <numeric>

#include "sparsel1/fit.h"
#include "sparsel1/model_file.h"
#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {
namespace {

class Invariance : public ::testing::TestWithParam<std::uint32_t> {
 protected:
  // The seed also picks the loss, the engine and the shape.
  Invariance() {
    constexpr std::array kLosses = {"logistic", "squared", "squared-hinge", "poisson",
                                    "multinomial"};
    const std::uint32_t seed = GetParam();
    const std::string loss = kLosses.at(seed % kLosses.size());
    options = {{"loss", loss},
               {"c", 0.5},
               {"l1-ratio", 0.8},
               {"tolerance", 1e-13},
               {"engine", seed % 3 == 0 ? "quasi-newton" : "auto"},
               {"standardize", seed % 4 == 1},
               {"intercept", seed % 7 != 3}};
    problem = RandomProblem({.num_rows = 80,
                             .num_features = seed % 4 == 2 ? 150 : 20,
                             .binary = seed % 2 == 0,
                             .seed = seed});
    for (double& label : problem.labels) {
      if (loss == "poisson") label = label > 0 ? 1 + static_cast<int>(random() % 4) : 0;
      if (loss == "multinomial" && random() % 3 == 0) label = 0;
    }
  }

  [[nodiscard]] Model Solve(const Problem& own) const { return Fit(own.ToDataset(), options); }

  // Feature j of the first is feature places[j] of the second, with its weights times `sign`.
  static void ExpectAlike(const Model& first, const Model& second, double sign = 1,
                          const std::vector<int>& places = {}) {
    ASSERT_GT(first.CountNonzeros(), 0);
    EXPECT_NEAR(second.summary().objective, first.summary().objective, 1e-10);
    const std::size_t last = first.outputs().size() - 1;
    for (std::size_t k = 0; k <= last; ++k) {
      // Negated labels put several classes in reverse order, and leave their weights alone.
      const std::size_t other = sign < 0 ? last - k : k;
      const double factor = last > 0 ? 1 : sign;
      EXPECT_NEAR(second.intercept(other), factor * first.intercept(k), 1e-4);
      for (const auto [feature, weight] : first.coefficients(k)) {
        EXPECT_NEAR(second.Weight(places.empty() ? feature : places[feature], other),
                    factor * weight, 1e-4);
      }
    }
  }

  std::mt19937 random{GetParam()};
  Options options;
  Problem problem;
};

TEST_P(Invariance, TheOrderOfRowsChangesNothing) {
  std::vector<std::int64_t> order(problem.rows.size());
  std::ranges::iota(order, 0);
  std::ranges::shuffle(order, random);
  ExpectAlike(Solve(problem), Fit(problem.ToDataset().SelectRows(order), options));
}

TEST_P(Invariance, WeightsMoveWithTheirColumns) {
  std::vector<int> places(problem.num_features);
  std::ranges::iota(places, 0);
  std::ranges::shuffle(places, random);
  Problem moved = problem;
  for (Problem::Row& row : moved.rows) {
    for (auto& [feature, value] : row) feature = places[feature];
  }
  ExpectAlike(Solve(problem), Solve(moved), 1, places);
}

TEST_P(Invariance, ARowWeighsAsMuchAsItsCopies) {
  Problem weighted = problem;
  std::vector<std::int64_t> copies;
  for (std::int64_t row = 0; row < std::ssize(problem.rows); ++row) {
    const std::size_t count = random() % 4;
    weighted.weights.push_back(static_cast<double>(count));
    copies.insert(copies.end(), count, row);
  }
  ExpectAlike(Solve(weighted), Fit(problem.ToDataset().SelectRows(copies), options));
}

TEST_P(Invariance, NegatedLabelsNegateTheModel) {
  if (options.Get<std::string>("loss") == "poisson") options.Set("loss", "squared");
  Problem negated = problem;
  for (double& label : negated.labels) label = 0 - label;
  ExpectAlike(Solve(problem), Solve(negated), -1);
}

TEST_P(Invariance, SavingAndLoadingChangesNoBit) {
  const ScratchFolder folder;
  const Model model = Solve(problem);
  SaveModel(model, folder.path() / "m.json");
  const Model loaded = LoadModel(folder.path() / "m.json");
  const Matrix rows = problem.ToDataset().features();
  EXPECT_EQ(loaded.Margins(rows), model.Margins(rows));
  EXPECT_EQ(SerializeModel(loaded), folder.Read("m.json"));
}

INSTANTIATE_TEST_SUITE_P(Seeds, Invariance, ::testing::Range(1U, 16U));

TEST(OnlineInvariance, NegatedLabelsNegateTheModel) {
  for (const char* solver : {"truncated-gradient", "ftrl", "stabilized"}) {
    Problem problem = RandomProblem({.weighted = true, .seed = 3});
    const Model model = Fit(problem.ToDataset(), {{"solver", solver}});
    for (double& label : problem.labels) label = -label;
    const Model negated = Fit(problem.ToDataset(), {{"solver", solver}});
    ASSERT_GT(model.CountNonzeros(), 0);
    EXPECT_EQ(negated.Features(), model.Features()) << solver;
    for (const auto [feature, weight] : model.coefficients())
      EXPECT_NEAR(negated.Weight(feature), -weight, 1e-9) << solver;
  }
}

}  // namespace
}  // namespace sparsel1::testing
