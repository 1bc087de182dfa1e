#include "simd/kernels.h"

#include <gtest/gtest.h>

#include <cmath>

namespace sparsel1 {
namespace {

TEST(Kernels, EveryInstructionSetGivesTheLogisticLoss) {
  const std::vector<double> margins{-800, -40, -3, -1e-9, 0, 0.5, 2, 17, 40, 650, -0.25};
  const std::vector<double> targets{1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1};
  const std::vector<double> weights{1, 2, 0, 4, 0.5, 1, 1, 3, 1, 1, 2};
  for (const Kernels* kernels : SupportedKernels()) {
    for (const double* given : {weights.data(), static_cast<const double*>(nullptr)}) {
      SCOPED_TRACE(kernels->name);
      std::vector<double> slopes(margins.size());
      std::vector<double> curvatures(margins.size());
      const double loss =
          kernels->logistic_loss({std::ssize(margins), margins.data(), targets.data(), given,
                                  slopes.data(), curvatures.data()});
      double expected = 0;
      for (std::size_t i = 0; i < margins.size(); ++i) {
        const double weight = given != nullptr ? given[i] : 1;
        const double agreement = targets[i] * margins[i];
        const double wrong = 1 / (1 + std::exp(agreement));
        expected +=
            weight * (std::max(-agreement, 0.0) + std::log1p(std::exp(-std::abs(agreement))));
        EXPECT_NEAR(slopes[i], -weight * targets[i] * wrong, 1e-14 * wrong);
        EXPECT_NEAR(curvatures[i], weight * wrong * (1 - wrong), 1e-14);
      }
      EXPECT_NEAR(loss, expected, 1e-12);
    }
  }
}

TEST(Kernels, EveryInstructionSetAddsExponentials) {
  const std::vector<double> a{-1e300, -1e300, 0, 800, -50, 1, 2, 3, 4, -700, 0.5};
  const std::vector<double> b{-1e300, 3, 0, 799, 0, -1, 2, 0, 9, -701, 0.25};
  for (const Kernels* kernels : SupportedKernels()) {
    std::vector<double> sums(a.size());
    kernels->log_sum(a.data(), b.data(), sums.data(), std::ssize(a));
    for (std::size_t i = 0; i < a.size(); ++i) {
      const double expected = std::max(a[i], b[i]) + std::log1p(std::exp(-std::abs(a[i] - b[i])));
      EXPECT_NEAR(sums[i], expected, 1e-14 * std::abs(expected)) << kernels->name;
    }
  }
}

TEST(Kernels, EveryInstructionSetGivesThePoissonLoss) {
  std::vector<double> margins{1e4, -800, -3, 0, 0.5, 2, 7, 1, 1, 1, -1};
  const std::vector<double> counts{1, 0, 0, 1, 1, 1, 1, 0, 1, 1, 1};
  std::vector<double> weights(margins.size(), 2);
  const std::vector<double> logs(margins.size());
  std::vector<double> slopes(margins.size());
  std::vector<double> curvatures(margins.size());
  const LossBlock block{.size = std::ssize(margins),
                        .margins = margins.data(),
                        .targets = counts.data(),
                        .weights = weights.data(),
                        .slopes = slopes.data(),
                        .curvatures = curvatures.data(),
                        .log_targets = logs.data()};
  for (const Kernels* kernels : SupportedKernels()) {
    SCOPED_TRACE(kernels->name);
    weights[0] = 1;
    EXPECT_EQ(kernels->poisson_loss(block), HUGE_VAL);
    weights[0] = 0;
    double rest = kernels->poisson_loss(block);
    for (std::size_t i = 1; i < margins.size(); ++i) {
      rest -= 2 * (std::exp(margins[i]) - counts[i] * (1 + margins[i]));
      EXPECT_NEAR(slopes[i], 2 * (std::exp(margins[i]) - counts[i]), 1e-11);
    }
    EXPECT_NEAR(rest, 0, 1e-11);
  }
}

TEST(Kernels, EveryInstructionSetHandlesFoldWeightsAndBytes) {
  constexpr int kSize = 1003;
  const std::vector<double> ones(kSize, 1);
  std::vector<double> weights;
  std::vector<std::int8_t> bytes;
  for (int i = 0; i < kSize; ++i) {
    weights.push_back(i % 3 == 0 ? 0 : 1.5);
    bytes.push_back(static_cast<std::int8_t>(i % 2 == 0 ? -127 : 100));
  }
  for (const Kernels* kernels : SupportedKernels()) {
    const LossBlock block{.size = kSize,
                          .margins = weights.data(),
                          .targets = ones.data(),
                          .weights = weights.data(),
                          .only_weight = 1.5};
    EXPECT_NEAR(kernels->logistic_loss(block), 668 * 1.5 * std::log1p(std::exp(-1.5)), 1e-10);
    EXPECT_EQ(kernels->squared_loss(block), 668 * 1.5 / 8);
    EXPECT_EQ(kernels->dot_bytes(bytes.data(), std::vector<float>(kSize, 2).data(), kSize),
              2 * (501 * 100 - 502 * 127));
  }
}

TEST(Kernels, EveryInstructionSetSumsADenseColumn) {
  constexpr int kSize = 5003;
  std::vector<float> values;
  std::vector<float> states;
  ColumnSums expected;
  for (int i = 0; i < kSize; ++i) {
    const int x = i % 7 - 3;
    values.push_back(static_cast<float>(x));
    states.insert(states.end(), {static_cast<float>(i % 5), static_cast<float>(i % 3)});
    expected += {1.0 * (i % 5) * x, 1.0 * (i % 3) * x, 1.0 * (i % 3) * x * x};
  }
  const std::vector<double> wide_values(values.begin(), values.end());
  const std::vector<double> wide_states(states.begin(), states.end());
  for (const Kernels* kernels : SupportedKernels()) {
    for (const ColumnSums sums :
         {kernels->sum_floats(values.data(), states.data(), kSize),
          kernels->sum_doubles(wide_values.data(), wide_states.data(), kSize)}) {
      EXPECT_EQ(sums.gradient, expected.gradient);
      EXPECT_EQ(sums.coupling, expected.coupling);
      EXPECT_EQ(sums.curvature, expected.curvature);
    }
  }
}

TEST(Kernels, EveryInstructionSetGivesTheGramMatrixAndTriangularSolves) {
  for (const Kernels* kernels : SupportedKernels()) {
    const std::vector<double> panel{1, 2, 3, 4, 5, 6};
    std::vector<double> gram(4);
    kernels->add_gram(panel.data(), 3, {gram.data(), 2, 2});
    EXPECT_EQ(gram, (std::vector<double>{14, 0, 32, 77}));
    std::vector<double> lower{2, 1, 0, 4};
    std::vector<double> x{8, 36};
    kernels->solve_lower({lower.data(), 2, 2}, x.data());
    kernels->solve_lower_transposed({lower.data(), 2, 2}, x.data());
    EXPECT_EQ(x, (std::vector<double>{1, 2}));
  }
}

}  // namespace
}  // namespace sparsel1
