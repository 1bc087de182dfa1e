#pragma once

#include "batch/design.h"
#include "batch/quasi_newton_engine.h"
#include "batch/working_set_solver.h"
#include "model/monitor.h"
#include "objective/shared_passes.h"

namespace sparsel1 {

// The chosen batch solver on one linear function, in the design's coordinates. It may be used again
// after the penalty or the offsets have changed.
class OutputSolver {
 public:
  OutputSolver(const Task& task, const Design& design, RowLoss loss, const Penalty& penalty,
               bool is_path, ThreadTeam& team, SharedPasses* shared);

  [[nodiscard]] RowLoss& loss() { return loss_; }
  [[nodiscard]] const RowSums& rows() const { return *rows_; }
  // At the end of the last solve, if it is known.
  [[nodiscard]] std::optional<double> steepest_slope() const {
    return handover_.survey ? handover_.survey->steepest_slope : std::nullopt;
  }

  // Whether the objective there is below `to_beat`. If so, the next solve has to start there.
  bool Tries(const Vector& weights, double to_beat);
  // The strong rule: a gradient is unlikely to move by more than λ has since the last solve.
  void NoteLambdaRatio(double last_over_next) {
    handover_.nearly = Clamp(2 - last_over_next, 0.8, 0.97);
  }
  // Starts from `latest` and keeps it up to date, in case the team is stopped and throws.
  Solution Solve(Vector& latest, Monitor& monitor);
  // Improves the weights a little. Returns how far from optimal they were.
  Violations Nudge(Vector& weights, const Monitor& monitor);

 private:
  const Task& task_;
  const Penalty& penalty_;
  bool is_lbfgs_star_;
  RowLoss loss_;
  std::unique_ptr<RowSums> rows_;
  std::unique_ptr<Engine> column_engine_;
  QuasiNewtonEngine quasi_newton_;
  std::vector<Engine*> engines_;
  Handover handover_;
};

}  // namespace sparsel1
