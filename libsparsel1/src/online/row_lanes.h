#pragma once

#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "online/feature_table.h"
#include "online/penalty_rules.h"

namespace sparsel1 {

// AdaGrad on the feature's own scale: 1 / (scale² (β + n + n²/50)), where n is its gradient norm.
// The last term turns 1/√t into 1/t for the most frequent features, whose noise touches every row.
inline double AdaptiveRate(double gradient_norm, double scale) {
  constexpr double kBeta = 0.5;
  constexpr double kLeastSquare = 1e-80;  // For a feature without a scale.
  return 1 /
         ((scale * scale + kLeastSquare) * (kBeta + gradient_norm * (1 + 0.02 * gradient_norm)));
}

// An adaptive rate is unknown until the feature has been seen, so a weight that came from a
// starting model is left alone until then. `unseen` is 0 or 1: a branch would stop vectorisation.
template <class Rule>
Weight SettleIfSeen(const Rule& rule, Weight weight, double own_rate, double unseen) {
  const double spared = unseen * weight.value;
  const Weight settled = rule.Settle({weight.value - spared, weight.mark}, own_rate);
  return {settled.value + spared, settled.mark};
}

// 1 for a feature without a scale yet, and 0 for all others, whose scales are at least 1e-30.
inline double Unseen(double scale) { return Greater(1 - scale * 1e40, 0); }

// One row's features, copied side by side so that the compiler can work on eight at a time.
// Sums are taken in a fixed order, so every instruction set gives the same bits.
class RowLanes {
 public:
  // Load reads this many positions past the row's own.
  static constexpr std::size_t kLookAhead = 48;

  struct Sums {
    double dot = 0;
    double squared_norm = 0;  // With each feature on its own scale.
    double reach = 0;         // Σ own rate · x²
  };

  // The features must be distinct.
  void Load(std::span<const Entry> entries, const FeatureTable::Position* positions,
            const FeatureState* states) {
    size_ = entries.size();
    if (storage_.size() <= size_ / kWidth) storage_.resize(size_ / kWidth + 1);
    blocks_ = std::span(storage_).first((size_ + kWidth - 1) / kWidth);
    if (size_ > 0) blocks_.back() = {};
    ForEachLane([&](std::size_t k, Block& block, std::size_t lane) {
      __builtin_prefetch(states + positions[k + kLookAhead], 1);
      const FeatureState& state = states[positions[k]];
      block.x[lane] = entries[k].value;
      block.weight[lane] = state.weight;
      block.mark[lane] = state.mark;
      block.gradient_norm[lane] = state.gradient_norm;
      block.scale[lane] = state.scale;
    });
  }

  void Store(const FeatureTable::Position* positions, FeatureState* states) {
    ForEachLane([&](std::size_t k, const Block& block, std::size_t lane) {
      FeatureState& state = states[positions[k]];
      state.weight = block.weight[lane];
      state.mark = block.mark[lane];
      state.gradient_norm = static_cast<float>(block.gradient_norm[lane]);
      state.scale = static_cast<float>(block.scale[lane]);
    });
  }

  // Brings the weights, and with adaptive rates the scales, up to date.
  template <bool kAdaptive, class Rule>
  Sums Settle(const Rule rule) {
    Lanes dot{};
    Lanes squared_norm{};
    Lanes reach{};
    for (Block& block : blocks_) {
#pragma GCC unroll 1
      for (std::size_t lane = 0; lane < kWidth; ++lane) {
        const double x = block.x[lane];
        const double scale = block.scale[lane];
        const double own_rate = kAdaptive ? AdaptiveRate(block.gradient_norm[lane], scale) : 1;
        const double unseen = kAdaptive ? Unseen(scale) : 0;
        Weight settled =
            SettleIfSeen(rule, {block.weight[lane], block.mark[lane]}, own_rate, unseen);
        if constexpr (kAdaptive) {
          const double wider = Greater(scale, Clamp(std::abs(x), kLeastScale, kGreatestScale));
          const double inverse = 1 / wider;
          const double ratio = scale < wider ? scale * inverse : 1;
          // A far larger value than any before must not turn a small weight into a huge margin.
          settled.value *= Lesser(4 * ratio + unseen, 1);
          block.gradient_norm[lane] *= ratio;
          block.scale[lane] = wider;
          const double square = (x * inverse) * (x * inverse);
          squared_norm[lane] += square;
          reach[lane] += square * (own_rate * scale * scale + unseen * AdaptiveRate(0, 1));
        }
        block.weight[lane] = settled.value;
        block.mark[lane] = settled.mark;
        dot[lane] += settled.value * x;
      }
    }
    return {Sum(dot), Sum(squared_norm), Sum(reach)};
  }

  template <class Rule>
  void PullAhead(const Rule rule) {
    ForEachLane([&](std::size_t /*k*/, Block& block, std::size_t lane) {
      const Weight pulled = rule.PullAhead(block.weight[lane]);
      block.weight[lane] = pulled.value;
      block.mark[lane] = pulled.mark;
    });
  }

  // `inverse_unit` is 1 / the typical size of a residual.
  template <bool kAdaptive>
  void Step(double slope, double rate, double inverse_unit) {
    for (Block& block : blocks_) {
#pragma GCC unroll 1
      for (std::size_t lane = 0; lane < kWidth; ++lane) {
        const double gradient = slope * block.x[lane];
        double own_rate = 1;
        if constexpr (kAdaptive) {
          block.gradient_norm[lane] =
              Lengthen(block.gradient_norm[lane], gradient * inverse_unit / block.scale[lane]);
          own_rate = AdaptiveRate(block.gradient_norm[lane], block.scale[lane]);
        }
        block.weight[lane] -= rate * own_rate * gradient;
      }
    }
  }

  // √(norm² + gradient²), within what a float holds.
  static double Lengthen(double norm, double gradient) {
    return std::sqrt(Lesser(norm * norm + gradient * gradient, kGreatestScale * kGreatestScale));
  }

 private:
  static constexpr std::size_t kWidth = 8;
  static constexpr double kLeastScale = 1e-30;
  static constexpr double kGreatestScale = 1e30;

  using Lanes = std::array<double, kWidth>;
  struct alignas(sizeof(Lanes)) Block {
    Lanes x;
    Lanes weight;
    Lanes mark;
    Lanes gradient_norm;
    Lanes scale;
  };

  static double Sum(const Lanes& a) {
    return ((a[0] + a[4]) + (a[2] + a[6])) + ((a[1] + a[5]) + (a[3] + a[7]));
  }

  template <class Task>
  void ForEachLane(Task task) {
    Block* block = blocks_.data();
    std::size_t k = 0;
    for (const std::size_t size = size_; k + kWidth <= size; k += kWidth, ++block) {
#pragma GCC unroll 8
      for (std::size_t lane = 0; lane < kWidth; ++lane) task(k + lane, *block, lane);
    }
    for (std::size_t lane = 0; lane < size_ % kWidth; ++lane) task(k + lane, *block, lane);
  }

  std::size_t size_ = 0;
  std::vector<Block> storage_;
  std::span<Block> blocks_;
};

}  // namespace sparsel1
