#pragma once

#include "online/row_lanes.h"

namespace sparsel1 {

// Calls task(settled), where settled(feature) returns an up-to-date copy of the feature's state.
template <class Task>
void VisitSettler(const LearnerState& state, const OnlineSettings& settings, bool closing,
                  Task task) {
  const bool adaptive = settings.rates == Rates::kAdaptive;
  VisitRule(settings.rule, [&]<class Rule>(std::type_identity<Rule>) {
    task([rule = Rule(settings, state.tallies, closing), adaptive](FeatureState feature) {
      const double own_rate = adaptive ? AdaptiveRate(feature.gradient_norm, feature.scale) : 1;
      const Weight settled = SettleIfSeen(rule, {feature.weight, feature.mark}, own_rate,
                                          adaptive ? Unseen(feature.scale) : 0);
      feature.weight = settled.value;
      feature.mark = settled.mark;
      return feature;
    });
  });
}

}  // namespace sparsel1
