#pragma once

#include "online/stabilized/sgd_path.h"
#include "sparsel1/options.h"

namespace sparsel1 {

// φ(d; γ): the rejection rate as a share of its start, once the share d of the features is left.
double AnnealingFactor(double share_left, double annealing);

// The stages' lengths and rates, which follow from the data unless the options give them.
class Schedule {
 public:
  // `rows` shrinks as features are purged.
  Schedule(const ScaledRows& rows, const Options& options);

  [[nodiscard]] bool done() const { return rows_taken_ >= rows_per_path_; }
  [[nodiscard]] std::int64_t bursts_per_stage() const { return bursts_per_stage_; }
  // What each burst of the next stage does.
  Burst NextStage(double gravity);
  [[nodiscard]] double RejectionRate() const;
  // The most gravity that is fair: less than the pull of the luckiest useless feature.
  [[nodiscard]] double GravityCeiling(double mean_squared_slope) const;

 private:
  [[nodiscard]] double ShareLeft() const { return rows_.num_features() / first_size_; }
  [[nodiscard]] double CommonRate(double most_reach) const;

  const ScaledRows& rows_;
  const Options& options_;
  double first_size_;
  std::int64_t bursts_per_stage_;
  double first_burst_size_;
  double rows_per_path_;
  double rows_taken_ = 0;
};

}  // namespace sparsel1
