#include "online/eviction.h"

#include <algorithm>

#include "online/settler.h"

namespace sparsel1 {
namespace {

// Greater is kept first. It depends on the feature alone, and not on its place in the table.
struct Rank {
  float evidence;
  FeatureId earliness;

  auto operator<=>(const Rank&) const = default;
};

Rank RankOf(const FeatureState& state, const OnlineSettings& settings) {
  const bool adaptive = settings.rates == Rates::kAdaptive;
  return {adaptive ? state.gradient_norm : static_cast<float>(std::abs(state.mark)),
          ~state.feature};
}

std::int64_t MaxIdle(const OnlineSettings& settings) {
  const bool zeros_have_state =
      settings.rates == Rates::kAdaptive || settings.rule == UpdateRule::kFtrl;
  return zeros_have_state ? settings.max_idle_features : 0;
}

}  // namespace

std::int64_t SweepSize(const LearnerState& state, const OnlineSettings& settings) {
  constexpr std::int64_t kLeastKept = 1 << 11;
  return 2 * std::max({state.tallies.kept_by_sweep, MaxIdle(settings), kLeastKept});
}

// Survivors stay unsettled, so that a sweep does not even change their rounding.
void Sweep(LearnerState& state, const OnlineSettings& settings) {
  const std::int64_t max_idle = MaxIdle(settings);
  VisitSettler(state, settings, /*closing=*/false, [&](auto settled) {
    const auto is_idle = [&](const FeatureState& feature) { return settled(feature).weight == 0; };
    const std::int64_t num_idle = std::ranges::count_if(state.features.states(), is_idle);
    if (num_idle <= max_idle) return;
    Buffer<Rank> ranks(num_idle);
    Rank* out = ranks.data();
    for (const FeatureState& feature : state.features.states()) {
      if (is_idle(feature)) *out++ = RankOf(feature, settings);
    }
    std::ranges::nth_element(ranks, ranks.begin() + max_idle, std::greater());
    state.features.RemoveIf([&](const FeatureState& feature) {
      return is_idle(feature) && RankOf(feature, settings) <= ranks[max_idle];
    });
  });
  state.tallies.kept_by_sweep = state.features.size();
}

}  // namespace sparsel1
