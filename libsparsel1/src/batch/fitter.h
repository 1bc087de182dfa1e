#pragma once

#include <deque>

#include "batch/output_solver.h"

namespace sparsel1 {

// Ridge has no λ at which its weights are zero, but that of this mix leaves them tiny.
inline constexpr double kLeastL1Ratio = 1e-3;

// Fits whole models at one λ after another, under one weighting of the rows.
class Fitter {
 public:
  // Without `fold_weights`, in which a held-out row has weight 0, the data's own count.
  Fitter(const Task& task, const Design& design, std::span<const double> fold_weights, bool is_path,
         ThreadTeam& team, SharedPasses* shared = nullptr);

  // Starts from the model `start`, if there is one. If that and `earlier` are the last two of a
  // path, it may start from where they point.
  Model Solve(double lambda, const Model* start, const Model* earlier, Monitor& monitor);

  // That of the last model solved, if the design's screening rests on it, and otherwise 0.
  [[nodiscard]] double steepest_slope() const { return steepest_slope_; }

  // A start for a very weak penalty, found by way of stronger ones. None is needed for others.
  std::optional<Model> Approach(double lambda, const Monitor& monitor);

  // The least λ at which no penalised feature enters the model `null`, which was solved last.
  double EntryLambda(const Model& null);

 private:
  std::vector<Vector> StartingWeights(const Model* start);
  void GuessAlongPath(std::vector<Vector>& weights, double lambda, const Model& start,
                      const Model& earlier);
  Solution Descend(std::vector<Vector>& weights, double lambda, const Model* start,
                   const Model* earlier, Monitor& monitor);
  Solution SolveEach(std::vector<Vector>& weights, Monitor& monitor);

  const Task& task_;
  Options options_;
  const Design& design_;
  ThreadTeam& team_;
  bool is_fold_;
  double total_weight_;
  double steepest_slope_ = 0;
  Penalty penalty_;  // On the design's coordinates.
  std::deque<OutputSolver> outputs_;
};

// That of a single fit.
double LambdaOf(const Options& options, double total_weight);

// Fit, for the solvers auto and lbfgs-star.
Model FitBatch(const Dataset& data, const Options& options, const Model* start, Monitor& monitor);

// The first output's loss on all rows, and the penalty at λ = 1 on all columns.
struct Groundwork {
  Groundwork(const Task& task, ThreadTeam& team);

  RowLoss loss;
  Penalty penalty;
  double steepest_slope = 1;  // A first guess, for Scope.
};

// How much more than the steepest slope seen a design allows for.
inline constexpr double kSlopeHeadroom = 2;

}  // namespace sparsel1
