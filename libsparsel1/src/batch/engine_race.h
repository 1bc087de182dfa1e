#pragma once

#include <span>
#include <vector>

#include "batch/engine.h"
#include "model/monitor.h"

namespace sparsel1 {

// Chooses between engines by their measured decrease per unit of work. The first one leads.
// If it stalls, or has not finished after `patience` work, the next gets a trial from the same
// point. A trial that loses is thrown away, so the leader keeps its momentum. Trials come at
// doubling totals of work, so they waste a bounded share of it.
class EngineRace {
 public:
  EngineRace(std::span<Engine* const> engines, double patience)
      : engines_(engines), work_before_(TotalWork()), next_trial_(patience) {}

  [[nodiscard]] Engine& leader() const { return *engines_[leader_]; }

  // Notes a round of the leader, and holds a trial if one is due. Returns the objective of whoever
  // leads afterwards.
  double Review(double objective, bool stalled, std::span<const Index> working_set,
                const Monitor& monitor);

 private:
  struct Mark {
    double work;
    double objective;
  };

  [[nodiscard]] double TotalWork() const;
  [[nodiscard]] double LeaderRate() const;

  std::span<Engine* const> engines_;
  std::size_t leader_ = 0;
  double work_before_;  // The engines may have served earlier solves.
  double next_trial_;
  std::vector<Mark> marks_;  // The leader's, since it took over.
};

}  // namespace sparsel1
