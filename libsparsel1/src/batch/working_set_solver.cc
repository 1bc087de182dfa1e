#include "batch/working_set_solver.h"

#include "batch/engine_race.h"
#include "batch/point.h"
#include "batch/working_set.h"

namespace sparsel1 {
namespace {

class WorkingSetSolver {
 public:
  WorkingSetSolver(std::span<Engine* const> engines, Vector& latest, const Penalty& penalty,
                   double tolerance, double work_per_pass, Handover& handover, Monitor& monitor)
      : race_(engines, kPassesBeforeTrial * work_per_pass),
        latest_(latest),
        penalty_(penalty),
        tolerance_(tolerance),
        work_per_pass_(work_per_pass),
        monitor_(monitor),
        handover_(handover),
        objective_(handover.objective ? *handover.objective : engine().StartAt(latest)),
        error_(objective_) {
    const std::int64_t nonzeros = CountNonzeros(latest, penalty);
    monitor_.Report(objective_, nonzeros, nonzeros);
  }

  Solution Solve() {
    handover_.objective.reset();
    bool stalled = false;
    if (handover_.survey && !monitor_.ReasonToStop()) {
      Improve(ChooseWorkingSet(engine().weights(), *handover_.survey, penalty_, engine().pace(),
                               handover_.nearly),
              handover_.survey_work, {});
    }
    for (;;) {
      const double work_before = engine().work();
      handover_.survey.reset();
      latest_ = engine().weights();
      const Survey& survey = handover_.survey.emplace(engine().TakeSurvey());
      // An engine may have taken its first survey on starting.
      const double survey_work = handover_.survey_work =
          engine().work() > work_before ? engine().work() - work_before : 2 * work_per_pass_;
      const Violations violations = MeasureViolations(engine().weights(), survey, penalty_);
      const double error = error_.Overall(violations);
      if (error <= tolerance_)
        return {engine().weights(), objective_, Termination::kConverged, error};
      if (stalled_rounds_ == kMaxStalledRounds) return Stall(violations);
      if (const auto reason = monitor_.ReasonToStop())
        return {engine().weights(), objective_, *reason, error};

      const double objective_before = objective_;
      const WorkingSet working_set =
          ChooseWorkingSet(engine().weights(), survey, penalty_, engine().pace());
      objective_ = race_.Review(objective_, stalled, working_set.coordinates, monitor_);
      stalled = Improve(working_set, survey_work, violations);
      stalled_rounds_ = objective_ < objective_before ? 0 : stalled_rounds_ + 1;
    }
  }

 private:
  static constexpr int kMaxStalledRounds = 2;
  static constexpr double kPassesBeforeTrial = 200;

  Engine& engine() { return race_.leader(); }

  // Steps until another survey is worth its cost. Returns whether the engine stalled.
  bool Improve(const WorkingSet& working_set, double survey_work, const Violations& violations) {
    constexpr double kLeftOutShare = 0.3;
    const double work_before = engine().work();
    // Surveys can be rarer once they find little.
    const bool found_little = violations.outside_gain < 0.1 * tolerance_ * objective_;
    const double budget = (found_little ? 3 : 1) * engine().pace().work_per_survey * survey_work;
    const bool looked_converged = error_.FromProgress() <= tolerance_;
    engine().Focus(working_set.coordinates);
    for (;;) {
      const StepResult step = engine().Step();
      const double decrease = std::exchange(objective_, step.objective) - step.objective;
      error_.Record(objective_, step.exact);
      monitor_.Report(objective_, step.nonzeros,
                      std::ssize(working_set.coordinates) - penalty_.first_feature());
      if (step.stalled) return true;
      const double spent = engine().work() - work_before;
      const bool may_be_done = error_.FromProgress() <= tolerance_ &&
                               (!looked_converged || step.exact || spent > 2 * survey_work);
      if (may_be_done || spent >= budget || monitor_.ReasonToStop() ||
          (decrease > 0 && decrease < kLeftOutShare * working_set.gain_left_out)) {
        return false;
      }
    }
  }

  // No engine can find a lower objective, so past progress says nothing about what is left.
  Solution Stall(const Violations& violations) {
    const double error = std::min(error_.FromViolations(violations), 1.0);
    return {engine().weights(), objective_,
            error <= tolerance_ ? Termination::kConverged : Termination::kStalled, error};
  }

  EngineRace race_;
  Vector& latest_;
  const Penalty& penalty_;
  double tolerance_;
  double work_per_pass_;
  Monitor& monitor_;
  Handover& handover_;
  double objective_;
  ErrorEstimate error_;
  int stalled_rounds_ = 0;
};

}  // namespace

Solution SolveOnWorkingSets(std::span<Engine* const> engines, Vector& latest,
                            const Penalty& penalty, double tolerance, double work_per_pass,
                            Handover& handover, Monitor& monitor) {
  return WorkingSetSolver(engines, latest, penalty, tolerance, work_per_pass, handover, monitor)
      .Solve();
}

}  // namespace sparsel1
