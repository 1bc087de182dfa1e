#pragma once

#include <algorithm>
#include <vector>

#include "batch/engine.h"
#include "batch/newton/coordinate_sweep.h"
#include "batch/newton/margins.h"
#include "batch/newton/quadratic_solver.h"

namespace sparsel1 {

// Proximal Newton in two blocks, with momentum between steps.
//
// The head is the working set's most frequent columns. They hold most of the non-zeros and most of
// the collinearity, so they are solved together, exactly, on their Gram matrix. The rest, the tail,
// get one sweep of coordinate descent. The head is as large as its cost allows: all of a small
// problem, which makes this Newton's method, and perhaps only the intercept on text.
template <class Real>
class NewtonEngine final : public Engine {
 public:
  NewtonEngine(const ColumnStore<Real>& columns, const RowLoss& loss, const Penalty& penalty,
               std::uint32_t seed, bool is_path, ThreadTeam& team);

  double StartAt(const Vector& weights) override;
  Survey TakeSurvey() override;
  void Focus(std::span<const Index> working_set) override;
  StepResult Step() override;
  [[nodiscard]] const Vector& weights() override;
  [[nodiscard]] double work() const override {
    return RoutineWork() + past_heads_work_ + head_solver_.work();
  }

 private:
  [[nodiscard]] double RoutineWork() const { return margins_.work() + sweep_.work(); }
  [[nodiscard]] bool InHead(Index j) const {
    return !head_.empty() && j <= head_.back() && std::ranges::binary_search(head_, j);
  }
  [[nodiscard]] std::vector<CoordinatePenalty> HeadPenalties() const;
  [[nodiscard]] double ActivePenalty() const;
  std::vector<WeightChange> Extrapolate(double momentum);
  void ChooseHead();
  void FactorHead();
  void SplitOffTail();
  double ImproveHead(double loss, const Vector& gradient);
  double Backtrack(double objective, int max_halvings);

  const ColumnStore<Real>& columns_;
  const Penalty& penalty_;
  bool is_path_;
  Loss loss_kind_;
  ThreadTeam& team_;
  Margins<Real> margins_;
  CoordinateSweep<Real> sweep_;

  // Between steps, the weights of the last two iterates. Within one, the trial and the last.
  // The intercept is that of the centred columns.
  Vector weights_;
  Vector previous_;
  Vector uncentered_;
  double last_decrease_ = 0;  // 0 once it has proved slow to fall.
  double objective_ = 0;
  int momentum_age_ = 0;

  std::vector<Index> working_set_;
  std::vector<Index> active_;  // The working set, the head, and whatever is still moving.
  std::vector<Index> head_;
  QuadraticSolver head_solver_;
  double past_heads_work_ = 0;
  double head_expiry_ = 0;  // The routine work at which a new head is affordable.
  bool head_overshot_ = false;
  double caution_ = 0;  // Added to each row's curvature in the head, as a share of their mean.
};

}  // namespace sparsel1
