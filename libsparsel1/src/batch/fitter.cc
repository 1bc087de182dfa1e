#include "batch/fitter.h"

#include <numeric>

#include "batch/multinomial.h"
#include "data/targets.h"
#include "objective/point_loss.h"
#include "select/measures.h"
#include "sparsel1/error.h"

namespace sparsel1 {
namespace {

RowLoss LossOf(const Task& task, std::size_t output, std::span<const double> row_weights) {
  return {task.scoring().loss, Targets(task.data(), task.scoring(), output), row_weights,
          task.data().offsets()};
}

// A model of a path stands for a single fit at its own λ.
Options OfSingleFit(const Options& options) {
  Options single;
  for (const auto& [name, value] : options.given()) {
    if (FindOption(name).jobs == kTrainingJobs && name != "max-features") single.Set(name, value);
  }
  return single;
}

// At the weights where the solver has just ended.
double SteepestSlope(OutputSolver& solver, const Design& design, const Vector& weights) {
  if (const std::optional<double> known = solver.steepest_slope()) return *known;
  ThreadTeam alone(1);  // A stop would throw away the finished model.
  const Vector margins = design.Margins(weights, alone);
  return solver.loss().SteepestSlope(SpanOf(margins));
}

}  // namespace

Groundwork::Groundwork(const Task& task, ThreadTeam& team)
    : loss(LossOf(task, 0, task.data().weights())),
      penalty(task.PenaltyFor(loss, /*is_fold=*/false, task.options(), team)) {
  if (loss.kind() == Loss::kLogistic) return;
  const std::vector<double> margins(loss.num_rows(),
                                    penalty.has_intercept() ? loss.BestConstant() : 0);
  steepest_slope = std::max(kSlopeHeadroom * loss.SteepestSlope(margins), 1e-100);
}

Fitter::Fitter(const Task& task, const Design& design, std::span<const double> fold_weights,
               bool is_path, ThreadTeam& team, SharedPasses* shared)
    : task_(task),
      options_(OfSingleFit(task.options())),
      design_(design),
      team_(team),
      is_fold_(!fold_weights.empty()),
      total_weight_(is_fold_ ? std::accumulate(fold_weights.begin(), fold_weights.end(), 0.0)
                             : task.data().total_weight()),
      penalty_(false, {}) {
  for (std::size_t output = 0; output < task.scoring().num_outputs(); ++output) {
    RowLoss loss = LossOf(task, output, is_fold_ ? fold_weights : task.data().weights());
    if (output == 0)
      penalty_ = task.PenaltyFor(loss, is_fold_, task.options(), team).Restrict(design.sources());
    outputs_.emplace_back(task, design, std::move(loss), penalty_, is_path, team, shared);
  }
}

std::vector<Vector> Fitter::StartingWeights(const Model* start) {
  std::vector<Vector> weights;
  for (std::size_t k = 0; k < outputs_.size(); ++k) {
    if (start != nullptr) {
      weights.push_back(penalty_.Confine(design_.WeightsOf(start->outputs()[k])));
      continue;
    }
    weights.emplace_back(Vector::Zero(std::ssize(design_.sources())));
    if (!penalty_.has_intercept()) continue;
    std::ranges::fill(task_.scoring().loss == Loss::kMultinomial ? outputs_[k].loss().offsets()
                                                                 : std::span<double>(),
                      0);
    const double constant = outputs_[k].loss().BestConstant();
    // From the class's log odds to its log probability.
    weights[k][0] = task_.scoring().loss == Loss::kMultinomial
                        ? -PointLoss::At(Loss::kLogistic, constant, 1).value
                        : constant;
  }
  return weights;
}

// The lasso's weights are linear in λ while their signs hold. Others are nearer to linear in log λ.
void Fitter::GuessAlongPath(std::vector<Vector>& weights, double lambda, const Model& start,
                            const Model& earlier) {
  const double last = start.summary().lambda;
  const double before = earlier.summary().lambda;
  if (!(0 < lambda && lambda < last && last < before)) return;
  const double reach = task_.scoring().loss == Loss::kSquared
                           ? (last - lambda) / (before - last)
                           : std::log(last / lambda) / std::log(before / last);
  const auto guess = [&](std::size_t k) {
    return penalty_.Extrapolate(weights[k], design_.WeightsOf(earlier.outputs()[k]),
                                std::min(reach, 1.0));
  };
  if (task_.scoring().loss == Loss::kMultinomial) {
    for (std::size_t k = 0; k < weights.size(); ++k) weights[k] = guess(k);
  } else if (weights.size() == 1) {
    Vector ahead = guess(0);
    const double staying = start.summary().loss.value() + penalty_.Value(weights[0]);
    if (outputs_[0].Tries(ahead, staying)) weights[0] = std::move(ahead);
  }
}

// One output, or one versus the rest: the objectives add up, and the worst status counts.
Solution Fitter::SolveEach(std::vector<Vector>& weights, Monitor& monitor) {
  Solution all;
  for (std::size_t k = 0; k < outputs_.size(); ++k) {
    Solution own = outputs_[k].Solve(weights[k], monitor);
    weights[k] = std::move(own.weights);
    all.objective += own.objective;
    all.estimated_error = std::max(all.estimated_error, own.estimated_error);
    if (own.termination != Termination::kConverged) all.termination = own.termination;
  }
  return all;
}

// When cancelled within a step, the loss is unknown and counts as 0.
Solution Fitter::Descend(std::vector<Vector>& weights, double lambda, const Model* start,
                         const Model* earlier, Monitor& monitor) try {
  if (earlier != nullptr) GuessAlongPath(weights, lambda, *start, *earlier);
  return task_.scoring().loss == Loss::kMultinomial
             ? SolveMultinomial(outputs_, weights, design_, penalty_, task_.tolerance(), team_,
                                monitor)
             : SolveEach(weights, monitor);
} catch (const Cancelled&) {
  Solution cut{.weights = {}, .termination = Termination::kCancelled, .estimated_error = 1};
  for (const Vector& own : weights) cut.objective += penalty_.Value(own);
  return cut;
}

Model Fitter::Solve(double lambda, const Model* start, const Model* earlier, Monitor& monitor) {
  penalty_.set_lambda(lambda);
  std::vector<Vector> weights = StartingWeights(start);
  for (OutputSolver& output : outputs_)
    output.NoteLambdaRatio(start != nullptr && lambda > 0 ? start->summary().lambda / lambda : 1);
  const Solution solution = Descend(weights, lambda, start, earlier, monitor);
  std::vector<Output> outputs;
  double loss = solution.objective;
  steepest_slope_ = 0;
  for (const Vector& own : weights) {
    OutputSolver& solver = outputs_[outputs.size()];
    if (design_.is_screened() && solver.loss().kind() != Loss::kLogistic &&
        solution.termination != Termination::kCancelled)
      steepest_slope_ = std::max(steepest_slope_, SteepestSlope(solver, design_, own));
    outputs.push_back(design_.ToOutput(own));
    loss -= penalty_.Value(own);
  }
  const Summary summary{.termination = solution.termination,
                        .objective = solution.objective,
                        .loss = loss,
                        .lambda = lambda,
                        .accuracy = Accuracy{task_.tolerance(), solution.estimated_error},
                        .iterations = monitor.iterations(),
                        .num_rows = task_.num_rows(),
                        .total_weight = total_weight_};
  return {task_.scoring(), std::move(outputs), options_.Set("lambda", lambda), summary};
}

// A squared loss that can be driven to zero gives no hint which of the many exact fits is sparsest.
std::optional<Model> Fitter::Approach(double lambda, const Monitor& monitor) {
  constexpr double kEasyRange = 100;
  constexpr double kStep = 3;
  constexpr int kMaxStepCount = 26;  // Spans 12 decades of lambda.
  constexpr std::int64_t kIterationsPerStep = 30;
  const Loss loss = task_.scoring().loss;
  const bool can_fit_exactly =
      loss == Loss::kSquaredHinge ||
      (loss == Loss::kSquared && 2 * std::ssize(design_.sources()) > task_.num_rows());
  if (!can_fit_exactly || lambda == 0) return std::nullopt;
  std::vector<Output> outputs;
  for (const Vector& weights : StartingWeights(nullptr))
    outputs.push_back(design_.ToOutput(weights));
  double stronger = EntryLambda(Model(task_.scoring(), std::move(outputs))) / kEasyRange;
  if (!std::isfinite(stronger)) return std::nullopt;
  std::optional<Model> model;
  for (int step = 0; step < kMaxStepCount && stronger > kStep * lambda && !monitor.ReasonToCancel();
       ++step) {
    Monitor brief = monitor.Silent(kIterationsPerStep);
    model = Solve(stronger, model ? &*model : nullptr, nullptr, brief);
    stronger /= kStep;
  }
  return model;
}

double Fitter::EntryLambda(const Model& null) {
  Options lasso = task_.options();
  const double l1_ratio = std::max(lasso.Get<double>("l1-ratio"), kLeastL1Ratio);
  const Penalty penalty =
      task_.PenaltyFor(outputs_[0].loss(), is_fold_, lasso.Set("l1-ratio", l1_ratio), team_);
  double lambda = 0;
  for (std::size_t k = 0; k < outputs_.size(); ++k) {
    const RowSums& rows = outputs_[k].rows();
    const Vector weights =
        Scatter(design_.WeightsOf(null.outputs()[k]), design_.sources(), rows.num_coordinates());
    const Vector gradient = rows.Evaluate(weights, Derivatives::kGradient).gradient;
    for (Eigen::Index j = 0; j < gradient.size(); ++j) {
      if (penalty[j].l1 > 0)
        lambda = std::max(lambda, penalty[j].Pull(gradient[j]) / penalty[j].l1);
    }
  }
  return lambda;
}

double LambdaOf(const Options& options, double total_weight) {
  return options.Find<double>("lambda").value_or(
      1 / (options.Find<double>("c").value_or(1) * total_weight));
}

Model FitBatch(const Dataset& data, const Options& options, const Model* start, Monitor& monitor) {
  const Task task(data, options, kFitTolerance);
  if (start != nullptr) RequireCompatible(*start, task.scoring());
  const double lambda = LambdaOf(options, task.data().total_weight());
  const Model model = [&] {
    ThreadTeam team(task.threads(), monitor.stop());
    std::optional<Model> nearby;
    for (double slope = 0;;) {
      std::optional<Groundwork> groundwork(std::in_place, task, team);
      const Scope scope{
          .least_lambda = lambda,
          .steepest_slope = std::max(groundwork->steepest_slope, kSlopeHeadroom * slope)};
      const Design design(task, groundwork->loss, groundwork->penalty, scope, team);
      groundwork.reset();
      Fitter fitter(task, design, /*fold_weights=*/{}, /*is_path=*/false, team);
      if (start == nullptr && !nearby) nearby = fitter.Approach(lambda, monitor);
      Model fitted = fitter.Solve(lambda, nearby ? &*nearby : start, nullptr, monitor);
      slope = fitter.steepest_slope();
      if (design.Covers(lambda, slope) || !fitted.summary().converged()) return fitted;
      nearby = std::move(fitted);
    }
  }();
  // From the data itself, where the solver may have worked on a rounded copy.
  Summary summary = model.summary();
  ThreadTeam team(task.threads());
  const double loss = MeanLoss(model, task.data(), team);
  summary.objective += loss - std::exchange(*summary.loss, loss);
  return {model.scoring(), model.outputs(), options, summary};
}

}  // namespace sparsel1
