#pragma once

#include <bit>
#include <span>

#include "sparsel1/model.h"
#include "support/buffer.h"

namespace sparsel1 {

// Weights by feature, for features that are small numbers.
class WeightArray {
 public:
  // Whether it would take little memory, or no more than a few times a WeightTable's.
  static bool Suits(std::span<const Coefficient> coefficients) {
    return coefficients.empty() ||
           coefficients.back().feature < (1U << 17U) + 8 * coefficients.size();
  }
  explicit WeightArray(std::span<const Coefficient> coefficients);

  [[nodiscard]] double operator[](FeatureId feature) const {
    return weights_.data()[std::min(feature, beyond_)];
  }

 private:
  FeatureId beyond_;  // Its weight is 0.
  Buffer<double> weights_;
};

// A perfect hash table from features to weights (hash and displace: Pagh, 1999). A look-up takes
// two loads and no branch, where a probing table mispredicts on most rows' mix of hits and misses.
class WeightTable {
 public:
  explicit WeightTable(std::span<const Coefficient> coefficients);

  // 0 for a feature that is not there.
  [[nodiscard]] double operator[](FeatureId feature) const {
    const Coefficient& entry = slots_[Slot(feature) ^ displacements_[Bucket(feature)]];
    const std::uint64_t mask = -static_cast<std::uint64_t>(entry.feature == feature);
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(entry.weight) & mask);
  }

 private:
  [[nodiscard]] std::int64_t Bucket(FeatureId feature) const {
    return static_cast<std::int64_t>(feature * bucket_factor_ >> bucket_shift_);
  }
  [[nodiscard]] std::uint32_t Slot(FeatureId feature) const {
    return static_cast<std::uint32_t>(feature * slot_factor_ >> slot_shift_);
  }
  bool TryToFill(std::span<const Coefficient> coefficients);
  bool TryToPlace(std::span<const Coefficient> bucket);

  std::uint64_t bucket_factor_ = 1;
  std::uint64_t slot_factor_ = 1;
  unsigned bucket_shift_ = 0;
  unsigned slot_shift_ = 0;
  Buffer<std::uint32_t> displacements_;
  Buffer<Coefficient> slots_;  // A free one has weight 0.
};

}  // namespace sparsel1
