#pragma once

#include "batch/fitter.h"
#include "sparsel1/path.h"

namespace sparsel1 {

// The penalties of a path, strongest first, and the rule for leaving off the rest.
class Grid {
 public:
  // Given by the options, if they list any.
  static std::optional<Grid> FromOptions(const Task& task);
  // Down from the λ at which the first feature enters.
  Grid(const Task& task, const RowLoss& loss, double entry_lambda);

  [[nodiscard]] const std::vector<double>& lambdas() const { return lambdas_; }
  [[nodiscard]] bool is_given() const { return rule_ == Rule::kGiven; }
  // Whether weaker penalties than the path's last would add nothing.
  [[nodiscard]] bool IsExhausted(const Path& path) const;

 private:
  enum class Rule { kGiven, kOurs, kGlmnet };

  Grid() = default;

  Rule rule_ = Rule::kGiven;
  std::vector<double> lambdas_;
  double weak_lambda_ = 0;
  Loss loss_ = Loss::kLogistic;
};

inline constexpr int kStepsPerDecade = 16;

}  // namespace sparsel1
