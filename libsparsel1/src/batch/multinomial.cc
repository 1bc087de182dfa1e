#include "batch/multinomial.h"

#include "batch/point.h"
#include "simd/kernels.h"

namespace sparsel1 {
namespace {

using Weights = std::vector<Vector>;

constexpr double kLogOfZero = -1e300;

// log(e^a + e^b)
Vector LogSum(const Eigen::Ref<const Vector>& a, const Eigen::Ref<const Vector>& b) {
  Vector sum(a.size());
  FastestKernels().log_sum(a.data(), b.data(), sum.data(), sum.size());
  return sum;
}

// The c that minimises Σ_k penalty(values_k − c): for pure L1 a median, and 0 if that is one.
double BestShift(std::vector<double>& values, const CoordinatePenalty& penalty) {
  const auto count = static_cast<double>(values.size());
  double sum = 0;
  double signs = 0;
  double zeros = 0;
  for (const double value : values) {
    sum += value;
    signs += static_cast<int>(value > 0) - static_cast<int>(value < 0);
    zeros += static_cast<int>(value == 0);
  }
  if (std::abs(penalty.l2 * sum + penalty.l1 * signs) <= penalty.l1 * zeros) return 0;
  // The slope in c, with k values below it, is l2 (K c − Σ values) + l1 (2k − K).
  std::ranges::sort(values);
  if (penalty.l2 == 0) return values[signs > 0 ? (values.size() - 1) / 2 : values.size() / 2];
  double best = values.front();
  for (std::size_t k = 1; k < values.size(); ++k) {
    const double root =
        (sum - penalty.l1 / penalty.l2 * (2 * static_cast<double>(k) - count)) / count;
    best = std::max(best, std::min(root, values[k]));
  }
  return best;
}

// Adding one number to a feature's weights in all classes leaves the loss as it is. Single classes
// are slow to find the cheapest such shift.
void Recenter(Weights& weights, const Penalty& penalty) {
  Vector sizes = Vector::Zero(weights[0].size());
  for (const Vector& own : weights) sizes += own.cwiseAbs();
  std::vector<double> values(weights.size());
  for (Eigen::Index j = 0; j < sizes.size(); ++j) {
    const CoordinatePenalty term = penalty[j];
    if (sizes[j] == 0) continue;
    for (std::size_t k = 0; k < weights.size(); ++k) values[k] = weights[k][j];
    const bool is_free = term.l1 == 0 && term.l2 == 0;  // Such weights are made to add up to 0.
    const auto [least, greatest] = std::ranges::minmax(values);
    const double shift = Clamp(BestShift(values, is_free ? CoordinatePenalty{.l2 = 1} : term),
                               greatest - term.upper, least - term.lower);
    for (Vector& own : weights) own[j] = term.Confine(own[j] - shift);
  }
}

class MultinomialSolver {
 public:
  MultinomialSolver(std::deque<OutputSolver>& classes, const Design& design, const Penalty& penalty,
                    ThreadTeam& team)
      : classes_(classes),
        design_(design),
        penalty_(penalty),
        team_(team),
        margins_(classes[0].loss().num_rows(), std::ssize(classes)) {}

  void MoveTo(const Weights& weights) {
    for (Eigen::Index k = 0; k < margins_.cols(); ++k)
      margins_.col(k) = design_.Margins(weights[k], team_);
  }

  // The loss is that at the margins.
  [[nodiscard]] double Objective(const Weights& weights) const {
    const Eigen::Index num_rows = margins_.rows();
    Vector own = Vector::Zero(num_rows);
    Vector others;
    Vector rival(num_rows);
    for (Eigen::Index k = 0; k < margins_.cols(); ++k) {
      for (Eigen::Index row = 0; row < num_rows; ++row) {
        const bool is_own = classes_[k].loss().target(row) > 0;
        own[row] = is_own ? margins_(row, k) : own[row];
        rival[row] = is_own ? kLogOfZero : margins_(row, k);
      }
      others = k == 0 ? rival : LogSum(others, rival);
    }
    const Vector losses = LogSum(others - own, Vector::Zero(num_rows));
    const std::span<const double> row_weights = classes_[0].loss().weights();
    double objective = row_weights.empty()
                           ? losses.mean()
                           : losses.cwiseProduct(Vector::Map(row_weights.data(), num_rows)).mean();
    for (const Vector& each : weights) objective += penalty_.Value(each);
    return objective;
  }

  // Class k's offset is −log Σ e^z over the classes before it, as improved, and those after it.
  Violations Round(Weights& weights, const Monitor& monitor) {
    const Eigen::Index last = margins_.cols() - 1;
    Eigen::MatrixXd after(margins_.rows(), margins_.cols());
    after.col(last).setConstant(kLogOfZero);
    for (Eigen::Index k = last; k > 0; --k)
      after.col(k - 1) = LogSum(after.col(k), margins_.col(k));
    Vector before = Vector::Constant(margins_.rows(), kLogOfZero);
    Violations all;
    for (Eigen::Index k = 0; k <= last && !monitor.ReasonToStop(); ++k) {
      Eigen::Map<Vector>(classes_[k].loss().offsets().data(), before.size()) =
          -LogSum(before, after.col(k));
      all += classes_[k].Nudge(weights[k], monitor);
      margins_.col(k) = design_.Margins(weights[k], team_);
      if (k < last) before = LogSum(before, margins_.col(k));
    }
    Recenter(weights, penalty_);
    return all;
  }

 private:
  std::deque<OutputSolver>& classes_;
  const Design& design_;
  const Penalty& penalty_;
  ThreadTeam& team_;
  Eigen::MatrixXd margins_;
};

}  // namespace

Solution SolveMultinomial(std::deque<OutputSolver>& classes, Weights& weights, const Design& design,
                          const Penalty& penalty, double tolerance, ThreadTeam& team,
                          Monitor& monitor) {
  constexpr double kCouplingSafety = 4;  // The classes gain more together than one at a time.
  MultinomialSolver solver(classes, design, penalty, team);
  Recenter(weights, penalty);
  solver.MoveTo(weights);
  Solution solution{.weights = {}, .objective = solver.Objective(weights), .estimated_error = 1};
  const auto report = [&] {
    std::int64_t nonzeros = 0;
    for (const Vector& own : weights) nonzeros += CountNonzeros(own, penalty);
    monitor.Report(solution.objective, nonzeros,
                   std::ssize(weights) * (weights[0].size() - penalty.first_feature()));
  };
  report();
  ErrorEstimate error(solution.objective);
  Weights previous = weights;
  for (double age = 0; !monitor.ReasonToStop();) {
    Weights trial;
    for (std::size_t k = 0; k < weights.size(); ++k)
      trial.push_back(penalty.Extrapolate(weights[k], previous[k], age / (age + 3)));
    solver.MoveTo(trial);
    const Violations violations = solver.Round(trial, monitor);
    const bool is_whole = !monitor.ReasonToStop();
    const double reached = solver.Objective(trial);
    const bool fell = reached < solution.objective;
    const bool stalled = !fell && age == 0;
    previous = weights;
    if (fell) weights = std::move(trial);
    age = fell ? age + 1 : 0;
    solution.objective = std::min(solution.objective, reached);
    error.Record(solution.objective);
    report();
    if (!is_whole) break;
    solution.estimated_error = std::min(
        stalled ? error.FromViolations(violations) : kCouplingSafety * error.Overall(violations),
        1.0);
    if (solution.estimated_error <= tolerance) return solution;
    if (stalled) break;
  }
  solution.termination = monitor.ReasonToStop().value_or(Termination::kStalled);
  return solution;
}

}  // namespace sparsel1
