#pragma once

#include "batch/engine.h"
#include "batch/newton/column_store.h"
#include "batch/newton/quadratic_solver.h"

namespace sparsel1 {

// The squared loss on few features. It is one quadratic, so after a single Gram matrix no penalty
// needs the rows again.
class GramEngine final : public Engine {
 public:
  static constexpr Index kMaxColumns = 1024;

  static bool Pays(const ColumnStore<double>& columns, bool is_path);

  GramEngine(const ColumnStore<double>& columns, const RowLoss& loss, const Penalty& penalty,
             ThreadTeam& team);

  double StartAt(const Vector& weights) override;
  Survey TakeSurvey() override;
  void Focus(std::span<const Index> /*working_set*/) override {}
  StepResult Step() override;
  [[nodiscard]] const Vector& weights() override { return weights_; }
  [[nodiscard]] double work() const override { return work_ + solver_.work(); }

 private:
  struct Expansion {
    Vector weights;  // With the intercept of the centred columns.
    double loss = 0;
    Vector gradient;
  };

  [[nodiscard]] Expansion ExpandAt(Vector centered);

  const ColumnStore<double>& columns_;
  const Penalty& penalty_;
  Eigen::MatrixXd gram_;
  Expansion origin_;
  QuadraticSolver solver_;
  Expansion current_;
  Vector weights_;
  double work_ = 0;
};

}  // namespace sparsel1
