#include "batch/backtracking.h"

#include <gtest/gtest.h>

namespace sparsel1 {
namespace {

// The loss (w − 1)², on rows that take three points at once.
class Parabola final : public RowSums {
 public:
  [[nodiscard]] Index num_coordinates() const override { return 1; }
  [[nodiscard]] double work_per_pass() const override { return 1; }
  [[nodiscard]] int points_per_pass() const override { return 3; }
  [[nodiscard]] LossSums Evaluate(const Vector& weights, Derivatives /*wanted*/) const override {
    return {.loss = std::pow(weights[0] - 1, 2)};
  }
  [[nodiscard]] std::function<double(double)> LossAlong(const Vector& /*start*/,
                                                        const Vector& /*way*/) const override {
    return {};
  }
  [[nodiscard]] std::unique_ptr<RowSums> Restrict(std::span<const Index> /*some*/) const override {
    return nullptr;
  }
};

Backtracking Search(double length, int max_trials) {
  const auto trial_at = [=](double step) {
    return Trial{Vector::Constant(1, step * length), -2 * step * length};
  };
  return Backtrack(trial_at, max_trials, 1, Parabola(), Penalty(false, {}), Derivatives::kNone);
}

TEST(Backtracking, StepsAfterTheFirstShareAPassAndTheLongestGoodOneWins) {
  EXPECT_EQ(Search(1.5, 10).num_passes, 1);
  const Backtracking found = Search(48, 10);
  EXPECT_EQ(found.accepted.value().weights[0], 1.5);
  EXPECT_EQ(found.num_passes, 3);
  EXPECT_FALSE(Search(48, 5).accepted);
}

}  // namespace
}  // namespace sparsel1
