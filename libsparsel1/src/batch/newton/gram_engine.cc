#include "batch/newton/gram_engine.h"

#include <numeric>

#include "batch/newton/gram.h"
#include "batch/newton/margins.h"
#include "batch/point.h"

namespace sparsel1 {

bool GramEngine::Pays(const ColumnStore<double>& columns, bool is_path) {
  const double passes = is_path ? 400 : 20;
  return columns.size() <= kMaxColumns && columns.size() < columns.num_rows() / 2 &&
         GramWork(columns.num_rows(), columns.size(), columns.num_entries()) <=
             passes * static_cast<double>(columns.num_entries());
}

GramEngine::GramEngine(const ColumnStore<double>& columns, const RowLoss& loss,
                       const Penalty& penalty, ThreadTeam& team)
    : columns_(columns), penalty_(penalty) {
  origin_.weights.setZero(columns.size());
  if (penalty.has_intercept()) origin_.weights[0] = loss.BestConstant();
  Margins<double> margins(columns, loss, team);
  origin_.loss = margins.Reset(origin_.weights);
  origin_.gradient = margins.SumAllColumns(/*with_coupling=*/false).gradient;
  std::vector<Index> all(columns.size());
  std::ranges::iota(all, 0);
  gram_ = Gram(columns, all, margins.states(), 0, team);
  solver_ = QuadraticSolver(gram_, 1e-12);
}

GramEngine::Expansion GramEngine::ExpandAt(Vector centered) {
  work_ += static_cast<double>(gram_.size());
  const Vector step = centered - origin_.weights;
  Vector gradient = origin_.gradient + gram_ * step;
  const double loss = std::max(origin_.loss + 0.5 * step.dot(origin_.gradient + gradient), 0.0);
  return {std::move(centered), loss, std::move(gradient)};
}

double GramEngine::StartAt(const Vector& weights) {
  std::vector<CoordinatePenalty> penalties(weights.size());
  for (Index j = 0; j < weights.size(); ++j) penalties[j] = penalty_[j];
  solver_.SetPenalties(std::move(penalties));
  weights_ = weights;
  current_ = ExpandAt(columns_.Centered(weights));
  return current_.loss + penalty_.Value(weights_);
}

Survey GramEngine::TakeSurvey() {
  return ToSurvey({.gradient = current_.gradient,
                   .curvature = gram_.diagonal(),
                   .coupling = penalty_.has_intercept() ? Vector(gram_.col(0)) : Vector()});
}

StepResult GramEngine::Step() {
  const double before = current_.loss + penalty_.Value(current_.weights);
  Expansion next =
      ExpandAt(penalty_.Confine(solver_.Minimize(current_.weights, current_.gradient)));
  const double after = next.loss + penalty_.Value(next.weights);
  // Near the optimum the gradient resolves more than the objective does.
  if (after <= before + 1e-14 * origin_.loss) {
    current_ = std::move(next);
    weights_ = columns_.Uncentered(current_.weights);
  }
  return {.objective = std::min(before, after),
          .nonzeros = CountNonzeros(weights_, penalty_),
          .exact = true,
          .stalled = !(after < before)};
}

}  // namespace sparsel1
