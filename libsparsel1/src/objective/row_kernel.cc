#include "objective/row_kernel.h"

#include <array>

namespace sparsel1 {

RowKernel::RowKernel(std::span<const double> weights, Index first_feature, Derivatives wanted)
    : weights_(weights),
      first_feature_(first_feature),
      width_(Width(wanted, first_feature)),
      sums_(width_ * std::ssize(weights)) {}

template <int kWidth>
void RowKernel::AddDerivatives(const RowMatrix& matrix, Range rows, const double* slopes,
                               const double* curvatures, double scale) {
  const Index* column = matrix.columns.data();
  double* feature_sums = sums_.data() + std::int64_t{kWidth} * first_feature_;
  const auto add = [](double* sums, double slope, double curvature, double x) {
    sums[0] += slope * x;
    if constexpr (kWidth > 1) sums[1] += curvature * x * x;
    if constexpr (kWidth > 2) sums[2] += curvature * x;
  };
  constexpr std::int64_t kLookAhead = 64;
  constexpr std::int64_t kCachedSums = 300'000;
  const bool is_beyond_cache = sums_.size() > kCachedSums;
  std::int64_t fetched = matrix.offsets[rows.begin];
  std::array<double, kWidth> of_ones{};
  matrix.VisitValues([&](auto value) {
    for (std::int64_t row = rows.begin; row < rows.end; ++row) {
      const double slope = scale * slopes[row - rows.begin];
      const double curvature = scale * curvatures[row - rows.begin];
      add(of_ones.data(), slope, curvature, 1);
      const std::int64_t end = matrix.offsets[row + 1];
      if (is_beyond_cache) {
        const std::int64_t ahead = std::min(end + kLookAhead, matrix.num_nonzeros());
        for (; fetched < ahead; ++fetched)
          __builtin_prefetch(feature_sums + std::int64_t{kWidth} * column[fetched]);
      }
#pragma GCC unroll 4
      for (std::int64_t k = matrix.offsets[row]; k < end; ++k)
        add(feature_sums + std::int64_t{kWidth} * column[k], slope, curvature, value[k]);
    }
  });
  for (int k = 0; k < kWidth * first_feature_; ++k) sums_[k] += of_ones[k];
}

// Margins, loss and derivatives are taken block by block, while the block's non-zeros are cached.
void RowKernel::Add(const RowMatrix& matrix, Range rows, const RowLoss& loss, double scale) {
  std::array<double, RowLoss::kBlockRows> margins{};
  std::array<double, RowLoss::kBlockRows> slopes{};
  std::array<double, RowLoss::kBlockRows> curvatures{};
  ForEachBlock(rows, RowLoss::kBlockRows, [&](Range block) {
    matrix.Multiply(block, weights_.data() + first_feature_, first_feature_ > 0 ? weights_[0] : 0,
                    margins.data());
    loss_ += scale * loss.Sum(block, margins.data(), width_ > 0 ? slopes.data() : nullptr,
                              curvatures.data());
    if (width_ == 1) AddDerivatives<1>(matrix, block, slopes.data(), curvatures.data(), scale);
    if (width_ == 2) AddDerivatives<2>(matrix, block, slopes.data(), curvatures.data(), scale);
    if (width_ == 3) AddDerivatives<3>(matrix, block, slopes.data(), curvatures.data(), scale);
  });
}

LossSums ToLossSums(double loss, std::span<const double> sums, int width) {
  const auto table =
      Eigen::MatrixXd::Map(sums.data(), width, width > 0 ? std::ssize(sums) / width : 0);
  const auto row = [&](int k) { return k < width ? Vector(table.row(k).transpose()) : Vector(); };
  return {loss, row(0), row(1), row(2)};
}

}  // namespace sparsel1
