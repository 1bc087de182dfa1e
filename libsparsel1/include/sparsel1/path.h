#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "sparsel1/model.h"

namespace sparsel1 {

struct Path {
  /// From the strongest penalty to the weakest. Each summary has its λ and its own status.
  std::vector<Model> models;
  double null_loss = 0;  ///< Without any penalised feature.
  /// Cancelled or the time limit if the path was cut short, and otherwise finished.
  Termination termination = Termination::kFinished;

  /// The share of the null loss that a model has removed.
  [[nodiscard]] double Explained(const Model& model) const {
    return null_loss > 0 ? 1 - model.summary().loss.value() / null_loss : 0;
  }
};

/// Fits one penalty after another, each from the last. The observer hears of each model.
/// A stop request keeps the finished models, and throws Cancelled if there are none.
Path FitPath(const Dataset& data, const Options& options = {}, const Observer& observer = {},
             const std::stop_token& stop = {});

/// One penalty's results on the held-out rows.
struct HeldOutScore {
  double mean = 0;
  double standard_error = 0;
  int unconverged_folds = 0;
  /// If they were kept: each row's, from the fold that left it out, laid out as Model::Margins.
  /// They are NaN for a row without weight.
  std::vector<double> margins{};
};

struct CrossValidation {
  /// Fitted on all rows. A model's selection() is the share of folds that chose each feature.
  Path path;
  std::vector<HeldOutScore> scores;  ///< One for each model.
  std::string metric;
  int num_folds = 0;
  /// Positions in the path.
  std::size_t best = 0;
  std::size_t simplest = 0;  ///< The strongest penalty within one standard error of the best.
  std::size_t chosen = 0;    ///< One of those two, as the option `choose` says.

  [[nodiscard]] const Model& model() const { return path.models.at(chosen); }
};

/// `folds` names each row's fold. Without it they are drawn from the seed, with classes spread
/// evenly. λ is held fixed across folds. Stopping is as for FitPath.
CrossValidation CrossValidate(const Dataset& data, const Options& options = {},
                              const Labels* folds = nullptr, const Observer& observer = {},
                              const std::stop_token& stop = {}, bool keep_margins = false);

}  // namespace sparsel1
