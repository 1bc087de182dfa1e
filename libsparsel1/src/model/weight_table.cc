#include "model/weight_table.h"

#include <random>

#include "support/sort.h"

namespace sparsel1 {

WeightArray::WeightArray(std::span<const Coefficient> coefficients)
    : beyond_(coefficients.empty() ? 0 : coefficients.back().feature + 1),
      weights_(static_cast<std::int64_t>(beyond_ + 1)) {
  for (const auto [feature, weight] : coefficients) weights_.data()[feature] = weight;
}

// An attempt fails if two features share both hashes. That is rare, and rarer in a larger table.
WeightTable::WeightTable(std::span<const Coefficient> coefficients) {
  constexpr int kAttemptsPerSize = 4;
  std::mt19937_64 random;
  const int least_bits = std::bit_width(coefficients.size() * 5 / 4 + 3);
  for (int attempt = 0; attempt == 0 || !TryToFill(coefficients); ++attempt) {
    const int bits = least_bits + attempt / kAttemptsPerSize;
    bucket_factor_ = random() | 1U;
    slot_factor_ = random() | 1U;
    slot_shift_ = 64 - bits;
    bucket_shift_ = slot_shift_ + 1;
    slots_ = Buffer<Coefficient>(std::int64_t{1} << bits);
    displacements_ = Buffer<std::uint32_t>(slots_.size() / 2);
  }
}

// The largest buckets go first, while there is most room.
bool WeightTable::TryToFill(std::span<const Coefficient> coefficients) {
  constexpr std::uint64_t kMaxBucketSize = 64;
  Buffer<std::uint32_t> sizes(displacements_.size());
  for (const Coefficient& entry : coefficients) {
    if (++sizes[Bucket(entry.feature)] > kMaxBucketSize) return false;
  }
  std::vector<Coefficient> sorted(coefficients.begin(), coefficients.end());
  RadixSort(std::span(sorted), [&](const Coefficient& entry) {
    const std::int64_t bucket = Bucket(entry.feature);
    return (kMaxBucketSize - sizes[bucket]) * sizes.size() + bucket;
  });
  for (std::span<const Coefficient> rest = sorted; !rest.empty();) {
    const std::uint32_t size = sizes[Bucket(rest.front().feature)];
    if (!TryToPlace(rest.first(size))) return false;
    rest = rest.subspan(size);
  }
  return true;
}

bool WeightTable::TryToPlace(std::span<const Coefficient> bucket) {
  constexpr std::uint32_t kMaxTries = 10'000;
  constexpr std::uint32_t kOddStride = 0x9E3779B1;  // Visits every displacement, far apart.
  for (std::uint32_t tries = 0; tries < kMaxTries; ++tries) {
    const auto displacement = static_cast<std::uint32_t>(tries * kOddStride & (slots_.size() - 1));
    const auto slot_of = [&](const Coefficient& entry) -> Coefficient& {
      return slots_[Slot(entry.feature) ^ displacement];
    };
    if (std::ranges::any_of(bucket,
                            [&](const Coefficient& entry) { return slot_of(entry).weight != 0; }))
      continue;
    displacements_[Bucket(bucket.front().feature)] = displacement;
    return std::ranges::all_of(bucket, [&](const Coefficient& entry) {
      return std::exchange(slot_of(entry), entry).weight == 0;
    });
  }
  return false;
}

}  // namespace sparsel1
