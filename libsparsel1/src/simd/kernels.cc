// Compiled once per instruction set. The build renames Eigen's namespace each time, and Highway
// has one per target, so that the linker cannot swap one set's code in for another's. Use no other
// library here, for the same reason.

#include "simd/kernels.h"

#include <hwy/highway.h>

#include <Eigen/Core>

// Needs highway.h first.
#include <hwy/contrib/math/math-inl.h>

namespace sparsel1 {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr double kMinExponent = -700;  // Keeps its power of e a normal number.

// Σ v max(−y z, 0) + v log(1 + e), where e = exp(−|z|), over whole vectors in [begin, end).
template <class Tag>
double LogisticLanes(Tag tag, const LossBlock& block, std::int64_t begin, std::int64_t end) {
  constexpr int kLogsPerProduct = 32;
  const auto lanes = static_cast<std::int64_t>(hn::Lanes(tag));
  const auto zero = hn::Zero(tag);
  const auto one = hn::Set(tag, 1.0);
  auto sum = zero;
  for (std::int64_t i = begin; i < end;) {
    // With equal weights, Σ log(1 + e) = log(1 + q) for q = Π(1 + e) − 1, which saves most logs.
    auto product_less_one = zero;
    for (int count = 0; count < kLogsPerProduct && i < end; ++count, i += lanes) {
      const auto target = hn::LoadU(tag, block.targets + i);
      const auto offset = block.offsets == nullptr ? zero : hn::LoadU(tag, block.offsets + i);
      const auto agreement = target * (hn::LoadU(tag, block.margins + i) + offset);
      const auto e = hn::Exp(tag, hn::Max(hn::Neg(hn::Abs(agreement)), hn::Set(tag, kMinExponent)));
      const auto linear_part = hn::IfThenZeroElse(agreement > zero, hn::Neg(agreement));
      auto weight = one;
      if (block.weights == nullptr) {
        sum += linear_part;
        product_less_one = hn::MulAdd(product_less_one, one + e, e);
      } else {
        weight = hn::LoadU(tag, block.weights + i);
        const auto counted = block.only_weight == 0 ? zero : hn::IfThenElseZero(weight > zero, e);
        product_less_one = hn::MulAdd(product_less_one, one + counted, counted);
        sum = hn::MulAdd(
            weight, block.only_weight == 0 ? linear_part + hn::Log1p(tag, e) : linear_part, sum);
      }
      if (block.slopes == nullptr) continue;
      const auto larger = one / (one + e);
      const auto smaller = e * larger;
      const auto wrong_probability = hn::IfThenElse(agreement > zero, smaller, larger);
      hn::StoreU(hn::Neg(weight * target) * wrong_probability, tag, block.slopes + i);
      hn::StoreU(weight * smaller * larger, tag, block.curvatures + i);
    }
    sum += hn::Set(tag, block.weights == nullptr ? 1 : block.only_weight) *
           hn::Log1p(tag, product_less_one);
  }
  return hn::GetLane(hn::SumOfLanes(tag, sum));
}

// Over whole vectors, and then over the rest one at a time.
template <class Sum>
double InLanes(const LossBlock& block, Sum sum) {
  const hn::ScalableTag<double> wide;
  const std::int64_t whole = block.size - block.size % static_cast<std::int64_t>(hn::Lanes(wide));
  return sum(wide, block, 0, whole) + sum(hn::CappedTag<double, 1>(), block, whole, block.size);
}

double LogisticLoss(const LossBlock& block) {
  return InLanes(block, [](auto... arguments) { return LogisticLanes(arguments...); });
}

template <class Tag>
double PoissonLanes(Tag tag, const LossBlock& block, std::int64_t begin, std::int64_t end) {
  const auto zero = hn::Zero(tag);
  const auto limit = hn::Set(tag, 700.0);  // Beyond it, Exp gives nonsense.
  auto sum = zero;
  for (std::int64_t i = begin; i < end; i += static_cast<std::int64_t>(hn::Lanes(tag))) {
    const auto weight =
        block.weights == nullptr ? hn::Set(tag, 1.0) : hn::LoadU(tag, block.weights + i);
    const auto offset = block.offsets == nullptr ? zero : hn::LoadU(tag, block.offsets + i);
    // A row without weight may have any margin.
    const auto margin =
        hn::IfThenElseZero(weight > zero, hn::LoadU(tag, block.margins + i) + offset);
    const auto mean = hn::IfThenElse(margin > limit, hn::Set(tag, HUGE_VAL),
                                     hn::Exp(tag, hn::Clamp(margin, hn::Neg(limit), limit)));
    const auto target = hn::LoadU(tag, block.targets + i);
    sum += weight * (mean - target - target * (margin - hn::LoadU(tag, block.log_targets + i)));
    if (block.slopes == nullptr) continue;
    hn::StoreU(weight * (mean - target), tag, block.slopes + i);
    hn::StoreU(weight * mean, tag, block.curvatures + i);
  }
  return hn::GetLane(hn::SumOfLanes(tag, sum));
}

double PoissonLoss(const LossBlock& block) {
  return InLanes(block, [](auto... arguments) { return PoissonLanes(arguments...); });
}

double SquaredLoss(const LossBlock& block) {
  const auto array = [&](auto* data) { return Eigen::ArrayXd::Map(data, block.size); };
  const auto finish = [&](const auto& weights, const auto& residuals) {
    if (block.slopes != nullptr) {
      array(block.slopes) = weights * residuals;
      array(block.curvatures) = weights;
    }
    return 0.5 * (weights * residuals * residuals).sum();
  };
  const auto weigh = [&](const auto& residuals) {
    return block.weights == nullptr ? finish(Eigen::ArrayXd::Ones(block.size), residuals)
                                    : finish(array(block.weights), residuals);
  };
  const auto residuals = array(block.margins) - array(block.targets);
  return block.offsets == nullptr ? weigh(residuals) : weigh(residuals + array(block.offsets));
}

void LogSum(const double* a, const double* b, double* out, std::int64_t size) {
  const auto add = [&](auto tag, std::int64_t i) {
    const auto x = hn::LoadU(tag, a + i);
    const auto y = hn::LoadU(tag, b + i);
    const auto e = hn::Exp(tag, hn::Max(hn::Neg(hn::Abs(x - y)), hn::Set(tag, kMinExponent)));
    hn::StoreU(hn::Max(x, y) + hn::Log1p(tag, e), tag, out + i);
  };
  const hn::ScalableTag<double> wide;
  const auto lanes = static_cast<std::int64_t>(hn::Lanes(wide));
  std::int64_t i = 0;
  for (; i + lanes <= size; i += lanes) add(wide, i);
  for (; i < size; ++i) add(hn::CappedTag<double, 1>(), i);
}

float DotBytes(const std::int8_t* bytes, const float* factors, std::int64_t size) {
  const hn::ScalableTag<float> tag;
  const hn::Rebind<std::int32_t, decltype(tag)> integers;
  const hn::Rebind<std::int8_t, decltype(tag)> narrow;
  const auto lanes = static_cast<std::int64_t>(hn::Lanes(tag));
  const auto add = [&](std::int64_t at, auto sum) {
    return hn::MulAdd(hn::ConvertTo(tag, hn::PromoteTo(integers, hn::LoadU(narrow, bytes + at))),
                      hn::LoadU(tag, factors + at), sum);
  };
  auto even = hn::Zero(tag);
  auto odd = even;
  std::int64_t i = 0;
  for (; i + 2 * lanes <= size; i += 2 * lanes) {
    even = add(i, even);
    odd = add(i + lanes, odd);
  }
  for (; i + lanes <= size; i += lanes) even = add(i, even);
  float sum = hn::GetLane(hn::SumOfLanes(tag, even + odd));
  for (; i < size; ++i) sum += static_cast<float>(bytes[i]) * factors[i];
  return sum;
}

// Calls task with a zero vector of the block's width, whose type fixes that for the compiler.
template <class Task>
void WithWidth(const SkinnyBlock& block, Task task) {
  if (block.width == 4) return task(Eigen::Array<double, 4, 1>::Zero().eval());
  if (block.width == 8) return task(Eigen::Array<double, 8, 1>::Zero().eval());
  if (block.width == 12) return task(Eigen::Array<double, 12, 1>::Zero().eval());
  task(Eigen::Array<double, 16, 1>::Zero().eval());
}

void PrefetchAhead(const SkinnyBlock& block, std::int64_t k, const double* table) {
  constexpr std::int64_t kLookAhead = 24;
  const std::int64_t last = block.offsets[block.num_rows] - block.offsets[0] - 1;
  const double* ahead =
      table + block.columns[k + kLookAhead < last ? k + kLookAhead : last] * block.width;
  __builtin_prefetch(ahead);
  __builtin_prefetch(ahead + block.width - 1);
}

void MultiplySkinny(const SkinnyBlock& block, const double* weights, double* margins) {
  WithWidth(block, [=]<class Models>(const Models& zero) {
    for (std::int64_t row = 0, k = 0; row < block.num_rows; ++row) {
      Models sum = zero;
      for (const std::int64_t end = block.offsets[row + 1] - block.offsets[0]; k < end; ++k) {
        PrefetchAhead(block, k, weights);
        sum += block.values[k] * Models::Map(weights + block.columns[k] * zero.size());
      }
      Models::Map(margins + row * zero.size()) = sum;
    }
  });
}

void AddSkinny(const SkinnyBlock& block, const double* factors, double* sums) {
  WithWidth(block, [=]<class Models>(const Models& zero) {
    for (std::int64_t row = 0, k = 0; row < block.num_rows; ++row) {
      const Models own = Models::Map(factors + row * zero.size());
      for (const std::int64_t end = block.offsets[row + 1] - block.offsets[0]; k < end; ++k) {
        PrefetchAhead(block, k, sums);
        Models::Map(sums + block.columns[k] * zero.size()) += block.values[k] * own;
      }
    }
  });
}

template <class Real>
ColumnSums SumDense(const Real* values, const Real* states, std::int64_t size) {
  constexpr int kTermsPerLane = 256;  // Few enough for sums in float.
  const hn::ScalableTag<Real> tag;
  const auto lanes = static_cast<std::int64_t>(hn::Lanes(tag));
  ColumnSums sums;
  std::int64_t i = 0;
  while (i + lanes <= size) {
    auto gradient = hn::Zero(tag);
    auto coupling = gradient;
    auto curvature = gradient;
    for (int count = 0; count < kTermsPerLane && i + lanes <= size; ++count, i += lanes) {
      auto slopes = gradient;
      auto curvatures = gradient;
      hn::LoadInterleaved2(tag, states + 2 * i, slopes, curvatures);
      const auto x = hn::LoadU(tag, values + i);
      gradient = hn::MulAdd(slopes, x, gradient);
      coupling = hn::MulAdd(curvatures, x, coupling);
      curvature = hn::MulAdd(curvatures * x, x, curvature);
    }
    sums.gradient += hn::GetLane(hn::SumOfLanes(tag, gradient));
    sums.coupling += hn::GetLane(hn::SumOfLanes(tag, coupling));
    sums.curvature += hn::GetLane(hn::SumOfLanes(tag, curvature));
  }
  for (; i < size; ++i) {
    sums.gradient += states[2 * i] * values[i];
    sums.coupling += states[2 * i + 1] * values[i];
    sums.curvature += states[2 * i + 1] * values[i] * values[i];
  }
  return sums;
}

auto AsMatrix(SquareView view) {
  return Eigen::Map<Eigen::MatrixXd, 0, Eigen::OuterStride<>>(view.data, view.size, view.size,
                                                              Eigen::OuterStride<>(view.stride));
}

void AddGram(const double* panel, std::int64_t num_rows, SquareView gram) {
  const Eigen::Map<const Eigen::MatrixXd> rows(panel, num_rows, gram.size);
  AsMatrix(gram).selfadjointView<Eigen::Upper>().rankUpdate(rows.transpose());
}

void SolveLower(SquareView lower, double* x) {
  AsMatrix(lower).triangularView<Eigen::Lower>().solveInPlace(
      Eigen::Map<Eigen::VectorXd>(x, lower.size));
}

void SolveLowerTransposed(SquareView lower, double* x) {
  AsMatrix(lower).transpose().triangularView<Eigen::Upper>().solveInPlace(
      Eigen::Map<Eigen::VectorXd>(x, lower.size));
}

}  // namespace

extern const Kernels SPARSEL1_KERNELS;
const Kernels SPARSEL1_KERNELS = {
    SPARSEL1_KERNELS_NAME, LogisticLoss, SquaredLoss,    PoissonLoss, LogSum,  SumDense<float>,
    SumDense<double>,      DotBytes,     MultiplySkinny, AddSkinny,   AddGram, SolveLower,
    SolveLowerTransposed};

}  // namespace sparsel1
