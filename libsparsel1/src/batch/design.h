#pragma once

#include <mutex>
#include <variant>

#include "batch/engine.h"
#include "batch/newton/column_store.h"
#include "batch/task.h"

namespace sparsel1 {

// The fits that a design has to serve.
struct Scope {
  double least_lambda = 0;
  double least_weight_share = 1;  // Of the rows' total weight.
  // No row's slope is steeper at the optimum. For the logistic loss that holds; for the others it
  // is a guess, which each fit has to be checked against.
  double steepest_slope = 1;
};

// The features that can matter down to some λ, as the solvers' coordinates, with the Newton
// engine's copy of their columns. Every output, penalty and fold shares one, from any thread.
class Design {
 public:
  // `loss` is the first output's and `penalty` that at λ = 1, both on all rows.
  Design(const Task& task, const RowLoss& loss, const Penalty& penalty, Scope scope,
         ThreadTeam& team);

  [[nodiscard]] bool Covers(double lambda, double slope) const {
    return !scope_ || (lambda >= scope_->least_lambda && slope <= scope_->steepest_slope);
  }
  [[nodiscard]] bool is_screened() const { return scope_.has_value(); }
  // Each coordinate's number among the intercept and all of the matrix's columns.
  [[nodiscard]] const std::vector<Index>& sources() const { return sources_; }

  // Null if the options rule out a copy by column. `is_path` tells that it will be used often.
  [[nodiscard]] std::unique_ptr<Engine> MakeColumnEngine(const RowLoss& loss,
                                                         const Penalty& penalty, bool is_path,
                                                         ThreadTeam& team) const;

  // Weights on features that are not coordinates are dropped.
  [[nodiscard]] Vector WeightsOf(const Output& output) const;
  [[nodiscard]] Output ToOutput(const Vector& weights) const;
  // b + w·x for every row.
  [[nodiscard]] Vector Margins(const Vector& weights, ThreadTeam& team) const;

 private:
  const Task& task_;
  Index first_feature_;
  std::optional<Scope> scope_;  // None if it serves every fit.
  std::variant<std::monostate, ColumnStore<float>, ColumnStore<double>> columns_;
  std::vector<Index> sources_;
  mutable std::once_flag positions_made_;
  mutable Buffer<Index> positions_;  // The inverse of sources_, plus 1.
};

}  // namespace sparsel1
