#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace sparsel1 {

/// What every solver reports after every iteration.
struct Progress {
  std::int64_t iteration = 0;  ///< For truncated gradient and FTRL, the rows learned.
  double seconds = 0;          ///< Since the fit began.
  double objective = 0;        ///< For the online learners, the mean loss before each row's step.
  std::int64_t nonzeros = 0;
  std::int64_t active_features = 0;  ///< Those that the solver is working on.
};

/// Called on the thread that called Fit or, for a stream, on one thread at a time.
using Observer = std::function<void(const Progress&)>;

/// The online learners aim at no tolerance, so they never converge: they finish their passes.
enum class Termination { kConverged, kIterationLimit, kTimeLimit, kCancelled, kStalled, kFinished };

std::string_view TerminationName(Termination termination);
std::optional<Termination> ParseTermination(std::string_view name);

/// Relative errors of the objective.
struct Accuracy {
  double tolerance = 0;        ///< That aimed at.
  double estimated_error = 0;  ///< That reached: an estimate, not a bound.
};

/// How a fit went. It holds no times, so that equal fits give equal model files.
struct Summary {
  Termination termination = Termination::kConverged;
  double objective = 0;
  std::optional<double> loss{};  ///< From the batch solvers: the objective without its penalty.
  double lambda = 0;
  std::optional<Accuracy> accuracy{};  ///< From the batch solvers.
  std::int64_t iterations = 0;
  std::int64_t num_rows = 0;
  double total_weight = 0;
  /// From the online learners: the mean loss of each row just before it was first learned.
  std::optional<double> progressive_loss{};
  bool rows_look_sorted = false;  ///< By class, which misleads an online learner.

  [[nodiscard]] bool converged() const { return termination == Termination::kConverged; }
  /// 1 / (λ W), which is infinite without a penalty.
  [[nodiscard]] double c() const { return 1 / (lambda * total_weight); }
  /// What went wrong and what to do about it. Empty if nothing did.
  [[nodiscard]] std::string Warning() const;
};

}  // namespace sparsel1
