#pragma once

#include <limits>

#include "objective/penalty.h"
#include "sparsel1/loss.h"
#include "sparsel1/options.h"

namespace sparsel1 {

enum class UpdateRule { kTruncation, kRounding, kSubgradient, kFtrl };
enum class Rates { kAdaptive, kConstant, kInverseSqrt };

// An online learner's options, with their defaults filled in.
struct OnlineSettings {
  explicit OnlineSettings(const Options& options);

  Loss loss;
  UpdateRule rule;
  Rates rates;
  double learning_rate;
  double lambda;
  CoordinatePenalty penalty;
  double threshold;
  std::int64_t period;
  bool period_grows;
  std::int64_t max_idle_features;
  int hash_bits;
  bool has_intercept;
  bool normalize_rows;
  bool clip;
};

}  // namespace sparsel1
