#pragma once

#include <vector>

#include "objective/row_loss.h"
#include "online/learner_state.h"
#include "online/stabilized/scaled_rows.h"
#include "sparsel1/loss.h"
#include "support/random.h"

namespace sparsel1 {

// How often a feature has had the chance to be truncated to zero, and how often it was not.
struct Votes {
  std::int64_t bursts = 0;
  std::int64_t survivals = 0;

  void operator+=(const Votes& other) {
    bursts += other.bursts;
    survivals += other.survivals;
  }
  [[nodiscard]] double share() const {
    return static_cast<double>(survivals) / static_cast<double>(bursts);
  }
};

struct Burst {
  std::int64_t num_rows;
  std::vector<float> rates;  // Each feature's.
  double intercept_rate;
  // A weight shrinks by gravity · its unit · its information, which is Σ v x² over its updates.
  double gravity;
  std::vector<float> units;
};

// SGD with informative truncation, along one random order of the rows after another.
class SgdPath {
 public:
  SgdPath(const ScaledRows& rows, const RowLoss& targets, double intercept, std::uint32_t seed);

  // Takes the steps, and then shrinks each weight in proportion to its information.
  void Run(const Burst& burst);
  void MoveTo(double intercept, const std::vector<float>& weights);
  void Keep(std::span<const Index> kept);

  [[nodiscard]] double weight(Index feature) const { return features_[feature].weight; }
  [[nodiscard]] double intercept() const { return intercept_; }

  // What the bursts have shown, until the owner clears it.
  std::vector<Votes> votes;
  std::vector<float> mean_updates;  // The gravity that would have undone each change of a weight.
  RunningMean losses;
  RunningMean squared_slopes;

 private:
  struct Feature {
    float weight;
    float information;  // In this burst.
  };

  void Step(Index row, const Burst& burst);

  const ScaledRows& rows_;
  const RowLoss& targets_;

  Random random_;
  std::vector<Index> order_;
  std::size_t next_ = 0;
  double intercept_;
  std::vector<Feature> features_;
  std::vector<float> weights_before_;
  std::vector<Index> touched_;
  std::int64_t num_touched_ = 0;
};

}  // namespace sparsel1
