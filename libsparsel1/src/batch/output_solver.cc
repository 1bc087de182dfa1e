#include "batch/output_solver.h"

#include "batch/lbfgs_star.h"
#include "batch/working_set.h"
#include "objective/local_row_sums.h"

namespace sparsel1 {
namespace {

std::int64_t MaxCopy(const Task& task) {
  return task.matrix().num_nonzeros() / (task.options().Get<bool>("low-memory") ? 8 : 1);
}

}  // namespace

OutputSolver::OutputSolver(const Task& task, const Design& design, RowLoss loss,
                           const Penalty& penalty, bool is_path, ThreadTeam& team,
                           SharedPasses* shared)
    : task_(task),
      penalty_(penalty),
      is_lbfgs_star_(task.options().Get<std::string>("solver") == "lbfgs-star"),
      loss_(std::move(loss)),
      rows_(shared != nullptr
                ? shared->RowsFor(loss_)
                : std::make_unique<LocalRowSums>(task.data().features(), loss_,
                                                 penalty.has_intercept(), team, MaxCopy(task))),
      column_engine_(design.MakeColumnEngine(loss_, penalty, is_path, team)),
      quasi_newton_(*rows_, design.sources(), penalty,
                    task.options().Get<std::int64_t>("history")) {
  if (column_engine_) engines_.push_back(column_engine_.get());
  if (task.options().Get<std::string>("engine") != "newton") engines_.push_back(&quasi_newton_);
}

bool OutputSolver::Tries(const Vector& weights, double to_beat) {
  const double objective = engines_.front()->StartAt(weights);
  if (objective < to_beat) handover_.objective = objective;
  return objective < to_beat;
}

Solution OutputSolver::Solve(Vector& latest, Monitor& monitor) {
  if (is_lbfgs_star_) {
    return SolveLbfgsStar(*rows_, latest, penalty_, task_.tolerance(),
                          task_.options().Get<std::int64_t>("history"), monitor);
  }
  return SolveOnWorkingSets(engines_, latest, penalty_, task_.tolerance(), rows_->work_per_pass(),
                            handover_, monitor);
}

Violations OutputSolver::Nudge(Vector& weights, const Monitor& monitor) {
  Engine& engine = *engines_.front();
  engine.StartAt(weights);
  const Survey survey = engine.TakeSurvey();
  const Violations violations = MeasureViolations(weights, survey, penalty_);
  const int num_steps = column_engine_ ? 2 : 10;
  if (is_lbfgs_star_) {
    Monitor brief = monitor.Silent(num_steps);
    weights = Solve(weights, brief).weights;
    return violations;
  }
  engine.Focus(ChooseWorkingSet(weights, survey, penalty_, engine.pace()).coordinates);
  for (int step = 0; step < num_steps && !engine.Step().stalled;) ++step;
  weights = engine.weights();
  return violations;
}

}  // namespace sparsel1
