#pragma once

#include "online/feature_table.h"

namespace sparsel1 {

// A weighted mean, kept as two sums.
struct RunningMean {
  double sum = 0;
  double weight = 0;

  void Add(double value, double value_weight) {
    sum += value * value_weight;
    weight += value_weight;
  }
  [[nodiscard]] double value() const { return weight > 0 ? sum / weight : 0; }
};

// The learner's state apart from its features. Rows of weight 0 leave no trace in it.
struct Tallies {
  std::int64_t steps = 0;          // Rows learned, in all passes.
  double step_weight = 0;          // Their total weight.
  double decay = 1;                // The product of the decays so far.
  double rate = 0;                 // The latest step's rate, apart from each feature's own factor.
  double gravity = 0;              // Σ rate · λ · row weight over the finished periods.
  double pending_gravity = 0;      // The same over the unfinished one.
  std::int64_t period_start = 0;   // The steps before it.
  std::int64_t kept_by_sweep = 0;  // The features left by the last one.
  RunningMean squared_norm;        // Of the rows, with each feature on its own scale.

  double label_mean = 0;
  double label_mean_share = 1;  // 0 if the intercept came from a model, and so holds the mean.
  double label_spread = 0;      // Σ v (y − mean)²
  double least_label = 0;
  double greatest_label = 0;

  std::int64_t new_rows = 0;  // Those of first passes, which the next three are about.
  RunningMean progressive_loss;
  std::int64_t positive_rows = 0;
  std::int64_t class_changes = 0;
  double last_target = 0;
};

// One linear function, as it is being learned.
struct LearnerState {
  Tallies tallies;
  FeatureState intercept{};
  FeatureTable features;
  RunningMean later_pass_loss;  // Of the latest pass, unless that was the first. It is not saved.
};

}  // namespace sparsel1
