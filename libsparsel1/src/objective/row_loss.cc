#include "objective/row_loss.h"

#include <cmath>
#include <numeric>

#include "objective/point_loss.h"
#include "simd/kernels.h"

namespace sparsel1 {

RowLoss::RowLoss(Loss kind, Buffer<double> targets, std::span<const double> weights,
                 std::span<const double> offsets)
    : kind_(kind == Loss::kMultinomial ? Loss::kLogistic : kind),
      targets_(std::move(targets)),
      weights_(std::ssize(weights)),
      offsets_(kind == Loss::kMultinomial ? num_rows() : std::ssize(offsets)) {
  const double mean =
      std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(num_rows());
  std::ranges::transform(weights, weights_.begin(), [mean](double v) { return v / mean; });
  const double greatest = weights.empty() ? 0 : std::ranges::max(weights_);
  if (std::ranges::all_of(weights_, [=](double v) { return v == 0 || v == greatest; }))
    only_weight_ = greatest;
  if (kind != Loss::kMultinomial) std::ranges::copy(offsets, offsets_.begin());
  if (kind == Loss::kPoisson)
    std::ranges::transform(targets_, log_targets_.Extend(num_rows()),
                           [](double y) { return y > 0 ? std::log(y) : 0; });
}

double RowLoss::BestConstant() const {
  const auto mean = [&](auto term) {
    double sum = 0;
    for (std::int64_t row = 0; row < num_rows(); ++row)
      sum += weight(row) > 0 ? weight(row) * term(row) : 0;
    return sum / static_cast<double>(num_rows());
  };
  const double mean_offset =
      offsets_.size() == 0 ? 0 : mean([&](std::int64_t row) { return offset(row); });
  if (kind_ == Loss::kLogistic) {
    return std::log(mean([&](std::int64_t row) { return 1 + target(row); }) /
                    mean([&](std::int64_t row) { return 1 - target(row); })) -
           mean_offset;
  }
  const double mean_target = mean([&](std::int64_t row) { return target(row); });
  if (kind_ != Loss::kPoisson) return mean_target - mean_offset;
  double greatest = mean_offset;
  for (std::int64_t row = 0; row < offsets_.size(); ++row)
    greatest = weight(row) > 0 ? std::max(greatest, offset(row)) : greatest;
  const double exposure = mean([&](std::int64_t row) { return std::exp(offset(row) - greatest); });
  return std::log(std::max(mean_target, 1e-30) / exposure) - greatest;
}

double RowLoss::ResidualScale(bool has_intercept) const {
  const double intercept = has_intercept ? BestConstant() : 0;
  double sum = 0;
  for (std::int64_t row = 0; row < num_rows(); ++row) {
    sum +=
        weight(row) * std::pow(PointLoss::At(kind_, intercept + offset(row), target(row)).slope, 2);
  }
  return std::sqrt(sum / static_cast<double>(num_rows()));
}

double RowLoss::SteepestSlope(std::span<const double> margins) const {
  double steepest = 0;
  for (std::int64_t row = 0; row < num_rows(); ++row) {
    if (weight(row) > 0)
      steepest = std::max(
          steepest, std::abs(PointLoss::At(kind_, margins[row] + offset(row), target(row)).slope));
  }
  return steepest;
}

template <Loss kKind>
double RowLoss::SumPoints(Range rows, const double* margins, double* slopes,
                          double* curvatures) const {
  double sum = 0;
  for (std::int64_t i = 0, row = rows.begin; row < rows.end; ++i, ++row) {
    const double v = weight(row);
    // A row without weight may have any margin, and its loss may overflow.
    const PointLoss loss = PointLoss::At(kKind, v > 0 ? margins[i] + offset(row) : 0, target(row));
    sum += v * loss.value;
    if (slopes == nullptr) continue;
    slopes[i] = v * loss.slope;
    curvatures[i] = v * loss.curvature;
  }
  return sum;
}

double RowLoss::Sum(Range rows, const double* margins, double* slopes, double* curvatures) const {
  if (kind_ == Loss::kHinge) return SumPoints<Loss::kHinge>(rows, margins, slopes, curvatures);
  if (kind_ == Loss::kSquaredHinge)
    return SumPoints<Loss::kSquaredHinge>(rows, margins, slopes, curvatures);
  const Kernels& kernels = FastestKernels();
  auto kernel = kernels.logistic_loss;
  if (kind_ == Loss::kSquared) kernel = kernels.squared_loss;
  if (kind_ == Loss::kPoisson) kernel = kernels.poisson_loss;
  return kernel(
      {.size = rows.size(),
       .margins = margins,
       .targets = targets_.data() + rows.begin,
       .weights = weights_.size() == 0 ? nullptr : weights_.data() + rows.begin,
       .slopes = slopes,
       .curvatures = curvatures,
       .offsets = offsets_.size() == 0 ? nullptr : offsets_.data() + rows.begin,
       .only_weight = only_weight_,
       .log_targets = log_targets_.size() == 0 ? nullptr : log_targets_.data() + rows.begin});
}

}  // namespace sparsel1
