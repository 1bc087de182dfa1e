#include "online/feature_table.h"

#include "data/row_matrix.h"
#include "sparsel1/error.h"
#include "support/sort.h"

namespace sparsel1 {

FeatureTable::Position& FeatureTable::SlotOf(FeatureId feature) {
  if (feature >= direct_limit_) return hashed_[feature];
  const auto index = static_cast<std::int64_t>(feature);
  if (index >= direct_.size()) direct_.Extend(index + 1 - direct_.size());
  return direct_[index];
}

void FeatureTable::Locate(std::span<const Entry> entries, Position* positions) {
  constexpr std::size_t kLookAhead = 96;
  if (size() + std::ssize(entries) > kMaxIndex) {
    throw DataError("there are more than " + std::to_string(kMaxIndex) +
                    " live features, which is the limit; set hash-bits");
  }
  // Reading, noting the misses and adding them are separate loops, free of unpredictable branches.
  if (direct_.size() == 0) direct_.Extend(1);
  const Position* direct = direct_.data();
  const auto last_direct = static_cast<FeatureId>(direct_.size() - 1);
  for (std::size_t k = 0; k < entries.size(); ++k) {
    __builtin_prefetch(
        direct +
        std::min(entries[std::min(k + kLookAhead, entries.size() - 1)].feature, last_direct));
    const FeatureId feature = entries[k].feature;
    const Position slot = direct[std::min(feature, last_direct)];
    positions[k] = (feature <= last_direct ? slot : 0) - 1;
  }
  missed_.resize(std::max(missed_.size(), entries.size()));
  std::size_t num_missed = 0;
  for (std::size_t k = 0; k < entries.size(); ++k) {
    missed_[num_missed] = static_cast<Position>(k);
    num_missed += positions[k] + 1 == 0 ? 1 : 0;
  }
  for (const Position k : std::span(missed_).first(num_missed)) {
    const FeatureId feature = entries[k].feature;
    Position& slot =
        feature <= last_direct ? direct_[static_cast<std::int64_t>(feature)] : SlotOf(feature);
    if (slot == 0) {
      states_.Extend(1)->feature = feature;
      slot = static_cast<Position>(size());
    }
    positions[k] = slot - 1;
  }
}

void FeatureTable::Reindex() {
  constexpr FeatureId kSlotsPerFeature = 16;
  direct_limit_ = std::max(direct_limit_, kSlotsPerFeature * static_cast<FeatureId>(size()));
  std::ranges::fill(direct_, 0);
  hashed_.clear();
  Position count = 0;
  for (const FeatureState& state : states_) SlotOf(state.feature) = ++count;
}

Buffer<FeatureTable::Position> FeatureTable::SortedPositions() const {
  Buffer<Position> sorted(size() + 1);
  Position* out = sorted.data();
  for (const Position slot : direct_) {
    *out = slot - 1;
    out += slot != 0 ? 1 : 0;
  }
  using Hashed = std::pair<FeatureId, Position>;
  std::vector<Hashed> others(hashed_.begin(), hashed_.end());
  RadixSort(std::span(others), &Hashed::first);
  for (const auto& [feature, slot] : others) *out++ = slot - 1;
  sorted.Truncate(size());
  return sorted;
}

}  // namespace sparsel1
