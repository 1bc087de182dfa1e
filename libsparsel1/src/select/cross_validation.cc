#include <map>

#include "select/folds.h"
#include "select/held_out_margins.h"
#include "select/measures.h"
#include "select/path_walker.h"
#include "sparsel1/error.h"
#include "sparsel1/text.h"

namespace sparsel1 {
namespace {

std::string MetricName(const Task& task) {
  const Scoring& scoring = task.scoring();
  if (const auto metric = task.options().Find<std::string>("metric")) return *metric;
  if (scoring.has_probabilities()) return "log-loss";
  return scoring.loss == Loss::kSquared ? "squared-error" : "loss";
}

Measure MeasureNamed(const std::string& name, const Scoring& scoring) {
  using enum Measure;
  const Measure measure = std::map<std::string, Measure>{{"loss", kLoss},
                                                         {"log-loss", kLogLoss},
                                                         {"auc", kAuc},
                                                         {"accuracy", kAccuracy},
                                                         {"squared-error", kSquaredError},
                                                         {"absolute-error", kAbsoluteError}}
                              .at(name);
  if (!IsDefined(measure, scoring))
    throw OptionError("the metric " + Quote(name) + " does not apply to the loss " +
                      Quote(LossName(scoring.loss)));
  return measure;
}

class Validator {
 public:
  Validator(const Task& task, const Labels* given, bool keep_margins, const std::stop_token& stop)
      : task_(task),
        keep_margins_(keep_margins),
        metric_(MetricName(task)),
        measure_(MeasureNamed(metric_, task.scoring())) {
    for (std::vector<std::int64_t>& rows : MakeFolds(task, given)) {
      if (stop.stop_requested()) throw Cancelled();
      Dataset labelled = task.data().SelectRows(rows, /*with_features=*/false);
      folds_.push_back({std::move(rows), std::move(labelled), {}});
    }
  }

  CrossValidation Run(Monitor& monitor) {
    PathWalker::Folds folds{.count = static_cast<int>(folds_.size())};
    for (const Fold& fold : folds_) {
      folds.least_weight_share = std::min(
          folds.least_weight_share, 1 - fold.labelled.total_weight() / task_.data().total_weight());
    }
    folds.row_weights = [this](int fold) { return TrainingWeights(folds_[fold]); };
    folds.on_models = [this](int fold, std::size_t position, std::span<const Model> models) {
      Score(folds_[fold], position, models);
    };
    folds.on_step = [this](Path& path, bool is_grid_given) {
      Summarize(path);
      return is_grid_given || !HasPeaked();
    };
    CrossValidation result{.path = PathWalker(task_, folds, monitor).Walk(),
                           .scores = {},
                           .metric = metric_,
                           .num_folds = folds.count,
                           .best = best_};
    while (Shortfall(result.simplest) > scores_[best_].standard_error) ++result.simplest;
    result.chosen =
        task_.options().Get<std::string>("choose") == "best" ? result.best : result.simplest;
    result.scores = std::move(scores_);
    return result;
  }

 private:
  struct Outcome {
    std::optional<double> score;
    bool converged = false;
    std::vector<FeatureId> features;
    std::vector<double> margins;
  };
  struct Fold {
    std::vector<std::int64_t> rows;
    Dataset labelled;
    std::map<std::size_t, Outcome> outcomes;  // By position, until they are summarised.
  };

  [[nodiscard]] std::vector<double> TrainingWeights(const Fold& fold) const {
    std::vector<double> weights(task_.data().num_rows());
    for (std::int64_t row = 0; row < std::ssize(weights); ++row)
      weights[row] = task_.data().weight(row);
    for (const std::int64_t row : fold.rows) weights[row] = 0;
    return weights;
  }

  void Score(Fold& fold, std::size_t position, std::span<const Model> models) const {
    const auto margins = HeldOutMargins(task_.matrix(), models, fold.rows, fold.labelled.offsets());
    for (std::size_t k = 0; k < models.size(); ++k) {
      fold.outcomes[position + k] = {
          MeasureMargins(measure_, task_.scoring(), margins[k], fold.labelled),
          models[k].summary().converged(), models[k].Features(),
          keep_margins_ ? margins[k] : std::vector<double>()};
    }
  }

  // Scores the path's last model, and gives it its selection frequencies. Folds count by weight.
  void Summarize(Path& path) {
    Model& model = path.models.back();
    std::vector<Coefficient> selection;
    for (const FeatureId feature : model.Features()) selection.push_back({feature, 0});
    HeldOutScore score;
    const std::size_t width = model.outputs().size();
    if (keep_margins_) score.margins.assign(task_.data().num_rows() * width, std::nan(""));
    std::vector<std::pair<double, double>> weighted;
    double total = 0;
    for (Fold& fold : folds_) {
      const Outcome outcome = std::move(fold.outcomes.extract(scores_.size()).mapped());
      score.unconverged_folds += outcome.converged ? 0 : 1;
      for (std::size_t k = 0; k < outcome.margins.size(); ++k)
        score.margins[fold.rows[k / width] * width + k % width] = outcome.margins[k];
      auto next = outcome.features.begin();
      for (Coefficient& entry : selection) {
        while (next != outcome.features.end() && *next < entry.feature) ++next;
        entry.weight += next != outcome.features.end() && *next == entry.feature ? 1 : 0;
      }
      if (!outcome.score) continue;
      weighted.emplace_back(*outcome.score, fold.labelled.total_weight());
      total += fold.labelled.total_weight();
    }
    if (weighted.size() < 2)
      throw DataError(task_.data().origin().name() +
                      ": AUC needs two or more folds that each hold both classes");
    for (const auto& [value, weight] : weighted) score.mean += value * weight / total;
    double variance = 0;
    for (const auto& [value, weight] : weighted)
      variance += std::pow(value - score.mean, 2) * weight / total;
    score.standard_error = std::sqrt(variance / static_cast<double>(weighted.size() - 1));
    scores_.push_back(std::move(score));
    if (Shortfall(scores_.size() - 1) < 0) best_ = scores_.size() - 1;

    for (Coefficient& entry : selection) entry.weight /= static_cast<double>(folds_.size());
    model = Model(model.scoring(), model.outputs(), model.options(), model.summary(), selection);
  }

  // How much worse than the best.
  [[nodiscard]] double Shortfall(std::size_t position) const {
    const bool more_is_better = measure_ == Measure::kAuc || measure_ == Measure::kAccuracy;
    return (more_is_better ? -1 : 1) * (scores_[position].mean - scores_[best_].mean);
  }

  // The weakest penalties cost the most, and are not worth fitting once overfitting is plain.
  [[nodiscard]] bool HasPeaked() const {
    const std::size_t last = scores_.size() - 1;
    return task_.options().Get<std::string>("conventions") != "glmnet" &&
           last >= best_ + kStepsPerDecade / 2 &&
           Shortfall(last) > 2 * scores_[best_].standard_error;
  }

  const Task& task_;
  bool keep_margins_;
  std::string metric_;
  Measure measure_;
  std::vector<Fold> folds_;
  std::vector<HeldOutScore> scores_;
  std::size_t best_ = 0;
};

}  // namespace

CrossValidation CrossValidate(const Dataset& data, const Options& options, const Labels* folds,
                              const Observer& observer, const std::stop_token& stop,
                              bool keep_margins) {
  options.Validate(kCrossValidationJob);
  Monitor monitor(options, observer, stop);
  const Task task(data, options, kPathTolerance);
  return Validator(task, folds, keep_margins, stop).Run(monitor);
}

}  // namespace sparsel1
