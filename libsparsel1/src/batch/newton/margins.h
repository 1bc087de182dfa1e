#pragma once

#include <span>
#include <vector>

#include "batch/newton/column_store.h"
#include "objective/row_sums.h"

namespace sparsel1 {

struct WeightChange {
  Index coordinate;
  double change;
};

// The rows' side of the Newton engine: the margins at the accepted weights, the step from there to
// the trial weights, and each row's slope and curvature at the trial weights.
// Losses and sums are means over the rows.
template <class Real>
class Margins {
 public:
  Margins(const ColumnStore<Real>& columns, const RowLoss& loss, ThreadTeam& team);

  // Makes these the accepted weights, with no step. Returns the loss.
  double Reset(const Vector& weights);
  // Accepts the step, and starts the next as `momentum` times it.
  void Accept(double momentum);
  // Scales the step, and returns the loss. The states go stale.
  double ScaleStep(double factor);
  // Adds the changes, in order of coordinate, to the step. Returns the loss, renews the states, and
  // writes the gradient on the ascending coordinates `wanted`.
  double Move(std::span<const WeightChange> changes, std::span<const Index> wanted = {},
              Vector* gradient = nullptr);
  // Derivatives on every coordinate, from fresh states. If `negligible` is given, a column whose
  // |gradient| is surely below negligible(j) may get only estimates.
  LossSums SumAllColumns(bool with_coupling, const std::function<double(Index)>& negligible = {});
  // As RowLoss::SteepestSlope, from the states.
  [[nodiscard]] double SteepestSlope() const;

  // Between these two, a sweep changes the slopes by curvature · (change of margin), which is how
  // the second learns that change, apart from `shift` on every row. It returns the loss.
  void BeginSweep();
  double EndSweep(double shift);
  [[nodiscard]] RowState<Real>* states() { return states_.data(); }
  [[nodiscard]] const RowState<Real>* states() const { return states_.data(); }

  // Curvatures are raised to at least this share of |slope|, so that no row asks its margin to move
  // by more than the reciprocal. True Newton steps on badly misclassified rows are far too long.
  void set_curvature_floor(double share) {
    if (std::exchange(curvature_floor_, share) != share) loss_at_rest_.reset();
  }
  [[nodiscard]] double work() const { return work_; }

 private:
  // Calls task(part, tile) on the team, and returns the mean over rows of what it returns.
  template <class Task>
  double ForEachTile(std::int64_t work, Task task);
  double Evaluate(Range rows, bool renew_states);
  void AddSlopeRatios(Range rows, Real sign, Real shift);

  const ColumnStore<Real>& columns_;
  const RowLoss& loss_;
  ThreadTeam& team_;
  Buffer<double> accepted_;
  Buffer<Real> step_;
  Buffer<RowState<Real>> states_;
  std::optional<double> loss_at_rest_;  // While there is no step and the states are fresh.
  double curvature_floor_ = 0;
  double work_ = 0;
};

}  // namespace sparsel1
