#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <span>
#include <vector>

#include "data/row_block.h"
#include "support/buffer.h"
#include "support/hash.h"

namespace sparsel1 {

// All that an online learner knows of one feature, in half a cache line.
struct FeatureState {
  FeatureId feature;
  double weight;
  double mark;          // The update rule's own: see penalty_rules.h.
  float gradient_norm;  // √Σ (gradient / scale)², in the labels' unit.
  float scale;          // The largest |x| so far.
};

// The states in order of arrival, which packs the frequent features together. No result may depend
// on that order. Small indices are looked up in an array, whose size is bounded by the number of
// features, and the others in a hash map.
class FeatureTable {
 public:
  using Position = std::uint32_t;

  [[nodiscard]] std::int64_t size() const { return states_.size(); }
  [[nodiscard]] std::span<FeatureState> states() { return states_; }
  [[nodiscard]] std::span<const FeatureState> states() const { return states_; }

  // Finds the entries' features, and adds the new ones with states of zeros.
  void Locate(std::span<const Entry> entries, Position* positions);

  void Put(const FeatureState& state) {
    const Entry entry{state.feature, 0};
    Position position = 0;
    Locate({&entry, 1}, &position);
    states_[position] = state;
  }

  // Removes the features that `unwanted` names. Positions change.
  template <class Predicate>
  void RemoveIf(Predicate unwanted) {
    states_.Truncate(std::remove_if(states_.begin(), states_.end(), unwanted) - states_.begin());
    Reindex();
  }

  // Every position, in order of feature.
  [[nodiscard]] Buffer<Position> SortedPositions() const;

 private:
  static constexpr FeatureId kLeastDirectLimit = 1 << 22;

  Position& SlotOf(FeatureId feature);
  void Reindex();

  Buffer<FeatureState> states_;
  // Both hold a position plus 1, or 0.
  Buffer<Position> direct_;
  tsl::robin_map<FeatureId, Position, FeatureHash> hashed_;
  FeatureId direct_limit_ = kLeastDirectLimit;
  std::vector<Position> missed_;  // Scratch.
};

}  // namespace sparsel1
