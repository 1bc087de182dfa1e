#include "batch/quasi_newton_engine.h"

#include <algorithm>

#include "batch/backtracking.h"

namespace sparsel1 {

QuasiNewtonEngine::QuasiNewtonEngine(const RowSums& rows, const std::vector<Index>& candidates,
                                     const Penalty& penalty, std::int64_t history_size)
    : all_rows_(rows),
      candidates_(candidates),
      penalty_(penalty),
      focused_penalty_(penalty.Restrict({})),
      history_(history_size) {}

void QuasiNewtonEngine::CountPasses(int count, const RowSums& rows, Derivatives wanted) {
  work_ += count * (wanted == Derivatives::kGradientAndCurvature ? 2 : 1) * rows.work_per_pass();
}

const LossSums& QuasiNewtonEngine::SumEverywhere() {
  if (everywhere_) return *everywhere_;
  CountPasses(1, all_rows_, Derivatives::kGradientAndCurvature);
  return everywhere_.emplace(
      all_rows_
          .Evaluate(Scatter(weights_, candidates_, all_rows_.num_coordinates()),
                    Derivatives::kGradientAndCurvature)
          .On(candidates_));
}

double QuasiNewtonEngine::StartAt(const Vector& weights) {
  weights_ = weights;
  peak_curvature_.setZero(weights.size());
  working_set_.clear();
  history_.Clear();
  rows_.reset();
  everywhere_.reset();
  return SumEverywhere().loss + penalty_.Value(weights_);
}

Survey QuasiNewtonEngine::TakeSurvey() {
  Survey survey = ToSurvey(SumEverywhere());
  peak_curvature_ = peak_curvature_.cwiseMax(survey.curvature);
  return survey;
}

void QuasiNewtonEngine::Focus(std::span<const Index> working_set) {
  // A set that would barely shrink is not worth the copy.
  if (rows_ && std::ranges::includes(working_set_, working_set) &&
      4 * working_set.size() > 3 * working_set_.size()) {
    return;
  }
  const std::vector<Index> before =
      std::exchange(working_set_, {working_set.begin(), working_set.end()});
  rows_.reset();
  rows_ = all_rows_.Restrict(Select(candidates_, working_set));
  work_ += all_rows_.work_per_pass();
  history_.Move(before, working_set_);
  focused_penalty_ = penalty_.Restrict(working_set_);
  point_ = {weights_(working_set_), SumEverywhere().On(working_set_), focused_penalty_};
  Rescale();
}

void QuasiNewtonEngine::Rescale() {
  // Once a column's rows are fitted its curvature vanishes, and no step would be short enough.
  // A low floor lets rare columns overshoot, which triples the passes at weak penalties.
  constexpr double kLeastShareOfPeak = 0.5;
  const Vector curvature = ToSurvey(point_.sums).curvature;
  inverse_curvature_.resize(curvature.size());
  for (Eigen::Index j = 0; j < curvature.size(); ++j) {
    double& peak = peak_curvature_[working_set_[j]];
    peak = std::max(peak, curvature[j]);
    inverse_curvature_[j] =
        1 / (std::max(curvature[j], kLeastShareOfPeak * peak) + focused_penalty_[j].l2);
  }
  if (focused_penalty_.has_intercept()) {
    centers_ = point_.sums.coupling / curvature[0];
    centers_[0] = 0;
  }
  steps_since_rescaling_ = 0;
}

// T D⁻¹ Tᵀ g, where T moves the intercept against each feature, as if the columns were centred.
Vector QuasiNewtonEngine::Precondition(const Vector& gradient) const {
  if (centers_.size() == 0) return gradient.cwiseProduct(inverse_curvature_);
  Vector step = (gradient - gradient[0] * centers_).cwiseProduct(inverse_curvature_);
  step = step.cwiseProduct(free_);
  step[0] -= centers_.dot(step);
  return step;
}

bool QuasiNewtonEngine::SearchLine() {
  constexpr int kStepsPerRescaling = 8;
  const int max_trials = history_.size() > 0 ? 12 : 60;
  const Vector& from = point_.weights;
  const Vector subgradient = point_.Subgradient(focused_penalty_);
  // The side of zero that each weight is on, or wants to enter. 0 keeps it where it is.
  const Vector orthant = (from.array() != 0).select(from, -subgradient).cwiseSign();
  free_ = orthant.cwiseAbs();
  for (Eigen::Index j = 0; j < from.size(); ++j) {
    if (subgradient[j] == 0 &&
        (from[j] == focused_penalty_[j].lower || from[j] == focused_penalty_[j].upper))
      free_[j] = 0;
  }
  if (focused_penalty_.has_intercept()) free_[0] = 1;
  const Vector direction = history_.Direction(
      subgradient, [this](const Vector& gradient) { return Precondition(gradient); }, &free_);
  work_ += static_cast<double>((4 * history_.size() + 10) * from.size());

  const bool rescale = ++steps_since_rescaling_ >= kStepsPerRescaling || history_.size() < 2;
  const auto trial_at = [&](double step) {
    Vector to = from + step * direction;
    for (Eigen::Index j = 0; j < to.size(); ++j) {
      const CoordinatePenalty term = focused_penalty_[j];
      const double allowed = term.l1 > 0 && to[j] * orthant[j] <= 0 ? 0 : term.Confine(to[j]);
      if (centers_.size() > 0 && allowed != to[j]) to[0] += centers_[j] * (to[j] - allowed);
      to[j] = allowed;
    }
    const double predicted = subgradient.dot(to - from);
    return Trial{std::move(to), predicted};
  };
  const Derivatives wanted = rescale ? Derivatives::kGradientAndCurvature : Derivatives::kGradient;
  auto [next, num_passes] =
      Backtrack(trial_at, max_trials, point_.objective, *rows_, focused_penalty_, wanted);
  CountPasses(num_passes, *rows_, wanted);
  if (!next) return false;

  Vector moved = next->weights - from;
  Vector gradient_change = next->sums.gradient - point_.sums.gradient;
  for (Eigen::Index j = 0; j < moved.size(); ++j)
    gradient_change[j] += focused_penalty_[j].l2 * moved[j];
  history_.Add(std::move(moved), std::move(gradient_change));
  point_ = std::move(*next);
  if (rescale) Rescale();
  return true;
}

StepResult QuasiNewtonEngine::Step() {
  bool moved = SearchLine();
  if (!moved && history_.size() > 0) {
    history_.Clear();
    moved = SearchLine();
  }
  everywhere_.reset();
  weights_(working_set_) = point_.weights;
  return {.objective = point_.objective,
          .nonzeros = CountNonzeros(point_.weights, focused_penalty_),
          .stalled = !moved};
}

}  // namespace sparsel1
