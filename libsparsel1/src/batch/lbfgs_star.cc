#include "batch/lbfgs_star.h"

#include <numeric>

#include "batch/backtracking.h"
#include "batch/brent.h"
#include "batch/convergence.h"
#include "batch/lbfgs_history.h"
#include "batch/point.h"

namespace sparsel1 {
namespace {

// The exponential moving average of the objective's decrease. It is taken over logarithms, since
// a plain one needs 22 steps to fall tenfold however small the decreases are.
class DecreaseAverage {
 public:
  void Add(double decrease) {
    constexpr double kNewestShare = 0.1;
    const double sample = std::log(decrease + 1e-20);
    log_average_ = std::lerp(log_average_.value_or(sample), sample, kNewestShare);
  }
  [[nodiscard]] bool IsBelow(double bound) const {
    return log_average_ && std::exp(*log_average_) < bound;
  }

 private:
  std::optional<double> log_average_;
};

class LbfgsStar {
 public:
  LbfgsStar(const RowSums& rows, Vector& latest, const Penalty& penalty, double tolerance,
            std::int64_t history_size, Monitor& monitor)
      : all_rows_(rows),
        all_penalty_(penalty),
        penalty_(penalty),
        tolerance_(tolerance),
        monitor_(monitor),
        active_(rows.num_coordinates()),
        latest_(latest),
        point_(latest, rows, penalty, Derivatives::kGradientAndCurvature),
        history_(history_size),
        error_(point_.objective) {
    std::ranges::iota(active_, 0);
    Report();
  }

  Solution Solve() {
    if (const double error = EstimateError(); error <= tolerance_) {
      return {AllWeights(), point_.objective, Termination::kConverged, error};
    }
    const double start_slope = point_.Subgradient(penalty_).lpNorm<Eigen::Infinity>();
    double prune_below = kFirstPruningLevel;
    double objective_at_last_check = point_.objective;
    for (;;) {
      if (const auto reason = monitor_.ReasonToStop()) {
        return {AllWeights(), point_.objective, *reason, EstimateError()};
      }
      const bool moved = monitor_.iterations() == 0 ? SearchWithBrent() : TakeStep();
      const double small = kStopShare * tolerance_;
      const bool at_rest =
          !moved || average_.IsBelow(small * point_.objective) ||
          point_.Subgradient(penalty_).lpNorm<Eigen::Infinity>() <= small * start_slope;
      if (at_rest) {
        Prune(tolerance_ / 10);
        const double error = EstimateError();
        const bool gained = point_.objective < objective_at_last_check * (1 - small);
        if (error <= tolerance_ || !gained) {
          Report();
          return {AllWeights(), point_.objective,
                  error <= tolerance_ ? Termination::kConverged : Termination::kStalled, error};
        }
        objective_at_last_check = point_.objective;
        average_ = {};
      } else if (average_.IsBelow(prune_below)) {
        Prune(kPruningRise);
        prune_below /= 10;
      }
      Report();
    }
  }

 private:
  static constexpr double kFirstPruningLevel = 1e-2;
  static constexpr double kPruningRise = 1e-3;
  static constexpr double kStopShare = 1e-4;  // Of the tolerance: the paper's 1e-7 for our 1e-3.

  [[nodiscard]] const RowSums& rows() const { return active_rows_ ? *active_rows_ : all_rows_; }
  [[nodiscard]] Vector AllWeights() const {
    return Scatter(point_.weights, active_, all_rows_.num_coordinates());
  }

  void Report() {
    latest_ = AllWeights();
    monitor_.Report(point_.objective, CountNonzeros(point_.weights, penalty_),
                    std::ssize(active_) - penalty_.first_feature());
  }

  // Over all features, the pruned ones too.
  [[nodiscard]] double EstimateError() const {
    Point all(AllWeights(), all_rows_, all_penalty_, Derivatives::kGradientAndCurvature);
    const double imbalance = all.weights.cwiseAbs().dot(all.Subgradient(all_penalty_).cwiseAbs());
    Violations violations =
        MeasureViolations(all.weights, ToSurvey(std::move(all.sums)), all_penalty_);
    // Unscaled L-BFGS also creeps where the loss alone is ill-conditioned: no cap, and more margin.
    constexpr double kSafety = 10;
    violations.imbalance = imbalance;
    return std::min(kSafety * error_.Overall(violations), 1.0);
  }

  void Accept(Point next) {
    history_.Add(next.weights - point_.weights,
                 next.Subgradient(penalty_) - point_.Subgradient(penalty_));
    average_.Add(point_.objective - next.objective);
    error_.Record(next.objective);
    point_ = std::move(next);
  }

  // The first step goes to the minimum along −g.
  bool SearchWithBrent() {
    const Vector direction = -point_.Subgradient(penalty_);
    const auto at = [&](double t) {
      return penalty_.Confine(Vector(point_.weights + t * direction));
    };
    const auto loss = rows().LossAlong(point_.weights, direction);
    const double step = MinimizeAlongRay(
        [&](double t) {
          const Vector weights = at(t);
          const bool is_on_line = weights == point_.weights + t * direction;
          return (is_on_line ? loss(t) : rows().Evaluate(weights, Derivatives::kNone).loss) +
                 penalty_.Value(weights);
        },
        point_.objective / direction.squaredNorm());
    if (step > 0) {
      Accept({at(step), rows(), penalty_, Derivatives::kGradient});
    }
    return step > 0;
  }

  // Armijo backtracking along the L-BFGS direction.
  bool SearchWithArmijo() {
    constexpr int kMaxTrials = 10;  // Down to the paper's least step, 1e-3.
    const Vector subgradient = point_.Subgradient(penalty_);
    const Vector direction = history_.Direction(subgradient, [](const Vector& v) { return v; });
    const double slope = subgradient.dot(direction);
    const auto trial_at = [&](double step) {
      return Trial{penalty_.Confine(Vector(point_.weights + step * direction)), step * slope};
    };
    std::optional<Point> next =
        Backtrack(trial_at, kMaxTrials, point_.objective, rows(), penalty_, Derivatives::kGradient)
            .accepted;
    if (next) Accept(std::move(*next));
    return next.has_value();
  }

  // A failed search clears the history. Without one the direction is −g, whose scale is arbitrary.
  bool TakeStep() {
    if (history_.size() > 0 && SearchWithArmijo()) return true;
    history_.Clear();
    return SearchWithBrent();
  }

  // Keeps the features with |∂loss| ≥ β l1, pruned ones included, and zeroes the rest. True
  // non-zeros sit at β = 1, so β is halved until the objective rises by at most `allowed_rise`.
  void Prune(double allowed_rise) {
    constexpr int kMaxHalvings = 20;
    const Point all(AllWeights(), all_rows_, all_penalty_, Derivatives::kGradient);
    double beta = 1;
    for (int halvings = 0; halvings <= kMaxHalvings; ++halvings, beta /= 2) {
      std::vector<Index> kept;
      for (Index j = 0; j < all.weights.size(); ++j) {
        const double pull = std::abs(all.sums.gradient[j] + all_penalty_[j].l2 * all.weights[j]);
        if (pull >= beta * all_penalty_[j].l1) kept.push_back(j);
      }
      const Point pruned(Scatter(all.weights(kept), kept, all_rows_.num_coordinates()), all_rows_,
                         all_penalty_, Derivatives::kNone);
      if (pruned.objective > (1 + allowed_rise) * all.objective) continue;
      active_ = std::move(kept);
      active_rows_.reset();
      active_rows_ = all_rows_.Restrict(active_);
      penalty_ = all_penalty_.Restrict(active_);
      point_ = Point(all.weights(active_), rows(), penalty_, Derivatives::kGradient);
      history_.Clear();
      return;
    }
  }

  const RowSums& all_rows_;
  const Penalty& all_penalty_;
  Penalty penalty_;  // On the active coordinates.
  double tolerance_;
  Monitor& monitor_;

  std::vector<Index> active_;
  std::unique_ptr<RowSums> active_rows_;  // Null until the first pruning.
  Vector& latest_;
  Point point_;  // On the active coordinates.
  LbfgsHistory history_;
  DecreaseAverage average_;
  ErrorEstimate error_;
};

}  // namespace

Solution SolveLbfgsStar(const RowSums& rows, Vector& latest, const Penalty& penalty,
                        double tolerance, std::int64_t history_size, Monitor& monitor) {
  return LbfgsStar(rows, latest, penalty, tolerance, history_size, monitor).Solve();
}

}  // namespace sparsel1
