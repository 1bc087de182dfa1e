#include "batch/engine_race.h"

#include <algorithm>

namespace sparsel1 {
namespace {

constexpr double kTrialShare = 0.1;

}  // namespace

double EngineRace::TotalWork() const {
  double total = 0;
  for (const Engine* engine : engines_) total += engine->work();
  return total;
}

// Over about as much of its latest work as a trial takes.
double EngineRace::LeaderRate() const {
  const Mark& now = marks_.back();
  const auto later = std::ranges::upper_bound(
      marks_, now.work - kTrialShare * (now.work - marks_.front().work), {}, &Mark::work);
  const Mark& then = later == marks_.begin() ? *later : *std::prev(later);
  return then.work < now.work ? (then.objective - now.objective) / (now.work - then.work) : 0;
}

double EngineRace::Review(double objective, bool stalled, std::span<const Index> working_set,
                          const Monitor& monitor) {
  constexpr double kMargin = 1.5;  // A change of leader also costs the leader's momentum.
  marks_.push_back({leader().work(), objective});
  const double total_work = TotalWork() - work_before_;
  if (engines_.size() == 1 || (!stalled && total_work < next_trial_)) return objective;
  next_trial_ = std::max(next_trial_, 2 * total_work);

  const std::size_t next = (leader_ + 1) % engines_.size();
  Engine& rival = *engines_[next];
  StepResult step{.objective = rival.StartAt(leader().weights())};
  rival.Focus(working_set);
  const Mark start{rival.work(), step.objective};
  while (!step.stalled && rival.work() - start.work < kTrialShare * total_work &&
         !monitor.ReasonToStop()) {
    step = rival.Step();
  }
  const double rate_to_beat = stalled ? 0 : kMargin * LeaderRate();
  if (step.objective >= objective ||
      start.objective - step.objective <= rate_to_beat * (rival.work() - start.work)) {
    return objective;
  }
  leader_ = next;
  marks_ = {start, {rival.work(), step.objective}};
  return step.objective;
}

}  // namespace sparsel1
