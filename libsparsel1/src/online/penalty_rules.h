#pragma once

#include <cmath>
#include <type_traits>

#include "online/learner_state.h"
#include "online/settings.h"

// How each update rule brings a weight up to date: Settle applies all that the penalty has done to
// it since it was last settled. `own_rate` is the feature's factor in its rate, which is constant
// while it is idle. With `closing`, an unfinished period counts as finished.
namespace sparsel1 {

struct Weight {
  double value;
  double mark;  // What the rule has to remember.
};

// Truncated gradient. The mark is the total gravity when the weight was settled. This is exact for
// any threshold, since an idle weight never crosses it.
class TruncationRule {
 public:
  TruncationRule(const OnlineSettings& settings, const Tallies& now, bool closing)
      : gravity_(now.gravity + (closing ? now.pending_gravity : 0)),
        threshold_(settings.threshold) {}

  [[nodiscard]] Weight Settle(Weight weight, double own_rate) const {
    const double shrunk = SoftThreshold(weight.value, (gravity_ - weight.mark) * own_rate);
    return {std::abs(weight.value) <= threshold_ ? shrunk : weight.value, gravity_};
  }

 private:
  double gravity_;
  double threshold_;
};

// Small weights become zero at the end of each period. The mark counts periods.
class RoundingRule {
 public:
  RoundingRule(const OnlineSettings& settings, const Tallies& now, bool closing)
      : periods_(now.steps / settings.period + (closing ? 1 : 0)), threshold_(settings.threshold) {}

  [[nodiscard]] Weight Settle(Weight weight, double /*own_rate*/) const {
    const auto now = static_cast<double>(periods_);
    return {weight.mark < now && std::abs(weight.value) <= threshold_ ? 0 : weight.value, now};
  }

 private:
  std::int64_t periods_;
  double threshold_;
};

// Each step takes rate · λ off |w|, so an idle weight ends up hopping between two values on either
// side of zero. The mark counts steps, and the rate must not have changed since.
class SubgradientRule {
 public:
  SubgradientRule(const OnlineSettings& settings, const Tallies& now, bool /*closing*/)
      : steps_(static_cast<double>(now.steps)),
        pull_(settings.learning_rate * now.decay * settings.lambda) {}

  [[nodiscard]] Weight Settle(Weight weight, double /*own_rate*/) const {
    if (weight.value == 0 || pull_ == 0) return {weight.value, steps_};
    const double idle_steps = steps_ - weight.mark;
    const double size = std::abs(weight.value);
    const double to_cross = std::ceil(size / pull_);
    const bool hops = idle_steps > to_cross && size != to_cross * pull_;
    const double net_steps =
        hops ? to_cross - std::fmod(idle_steps - to_cross, 2) : std::min(idle_steps, to_cross);
    return {weight.value - std::copysign(net_steps * pull_, weight.value), steps_};
  }

  // The coming step's own pull, which takes its sign from the weight before that step.
  [[nodiscard]] Weight PullAhead(double weight) const {
    return {weight == 0 ? 0 : weight - std::copysign(pull_, weight), steps_ + 1};
  }

 private:
  double steps_;
  double pull_;
};

// FTRL-Proximal: w = S(−z, λ₁) / (1/rate + λ₂), with λ₁ and λ₂ growing with the rows, so that λ
// means what it does for the mean loss. The mark is −z − w/rate. A gradient step on w leaves that
// unchanged, which is why FTRL runs on the same loop.
class FtrlRule {
 public:
  FtrlRule(const OnlineSettings& settings, const Tallies& now, bool /*closing*/)
      : l1_(settings.penalty.l1 * now.step_weight),
        l2_(settings.penalty.l2 * now.step_weight),
        rate_(now.rate) {}

  [[nodiscard]] Weight Settle(Weight weight, double own_rate) const {
    const double stiffness = 1 / Greater(rate_ * own_rate, 1e-200);
    const double total = weight.value * stiffness + weight.mark;
    const double value = SoftThreshold(total, l1_) / (stiffness + l2_);
    return {value, total - value * stiffness};
  }

 private:
  double l1_;
  double l2_;
  double rate_;
};

// Calls task(std::type_identity<Rule>()), so that each rule gets its own loop.
template <class Task>
void VisitRule(UpdateRule rule, Task task) {
  switch (rule) {
    case UpdateRule::kTruncation:
      return task(std::type_identity<TruncationRule>());
    case UpdateRule::kRounding:
      return task(std::type_identity<RoundingRule>());
    case UpdateRule::kSubgradient:
      return task(std::type_identity<SubgradientRule>());
    case UpdateRule::kFtrl:
      return task(std::type_identity<FtrlRule>());
  }
}

}  // namespace sparsel1
