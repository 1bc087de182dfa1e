#pragma once

#include <memory>
#include <vector>

#include "batch/engine.h"
#include "batch/lbfgs_history.h"
#include "batch/point.h"

namespace sparsel1 {

// L-BFGS on the minimum-norm subgradient, scaled by the inverse Hessian diagonal, with steps
// projected onto the orthant so that zeros are exact (after Andrew and Gao's OWL-QN).
// It reaches the data through RowSums alone.
class QuasiNewtonEngine final : public Engine {
 public:
  // The engine's coordinate k is coordinate candidates[k] of `rows`.
  QuasiNewtonEngine(const RowSums& rows, const std::vector<Index>& candidates,
                    const Penalty& penalty, std::int64_t history_size);

  double StartAt(const Vector& weights) override;
  Survey TakeSurvey() override;
  void Focus(std::span<const Index> working_set) override;
  StepResult Step() override;
  // Rare columns add little to a pass over rows, and each new set costs a copy of them.
  [[nodiscard]] Pace pace() const override { return {30'000, 10, 8}; }
  [[nodiscard]] const Vector& weights() override { return weights_; }
  [[nodiscard]] double work() const override { return work_; }

 private:
  void CountPasses(int count, const RowSums& rows, Derivatives wanted);
  const LossSums& SumEverywhere();
  void Rescale();
  [[nodiscard]] Vector Precondition(const Vector& gradient) const;
  bool SearchLine();

  const RowSums& all_rows_;
  const std::vector<Index>& candidates_;
  const Penalty& penalty_;
  Vector weights_;
  std::optional<LossSums> everywhere_;  // At those weights, if known.
  Vector peak_curvature_;
  double work_ = 0;

  std::vector<Index> working_set_;
  std::unique_ptr<RowSums> rows_;  // Restricted to the working set, as is everything below.
  Penalty focused_penalty_;
  Point point_;
  Vector inverse_curvature_;
  Vector centers_;  // Curvature-weighted column means. Empty without an intercept.
  Vector free_;     // 1 for the coordinates that the current step may move.
  LbfgsHistory history_;
  int steps_since_rescaling_ = 0;
};

}  // namespace sparsel1
