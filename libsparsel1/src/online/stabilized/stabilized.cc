#include "online/stabilized/stabilized.h"

#include <algorithm>
#include <map>

#include "data/targets.h"

#include "online/stabilized/schedule.h"
#include "select/measures.h"
#include "sparsel1/error.h"

namespace sparsel1 {
namespace {

std::int64_t MinRows(const Dataset& data, const Options& options) {
  return options.Find<std::int64_t>("min-rows")
      .value_or(std::clamp<std::int64_t>(data.num_rows() / 20, 1, 5));
}

class StabilizedSgd {
 public:
  // Learns one output of the model.
  StabilizedSgd(const Dataset& data, const Scoring& scoring, std::size_t output,
                const Options& options, Monitor& monitor)
      : data_(data),
        options_(options),
        monitor_(monitor),
        targets_(scoring.loss, Targets(data, scoring, output), data.weights(), data.offsets()),
        has_intercept_(options.Get<bool>("intercept")),
        rows_(data, MinRows(data, options), has_intercept_),
        open_votes_(rows_.num_features()),
        all_votes_(rows_.num_features()),
        team_(static_cast<int>(options.Get<std::int64_t>("threads"))) {
    if (rows_.num_features() == 0) {
      throw DataError(data.origin().name() + ": no feature varies and occurs in " +
                      std::to_string(MinRows(data, options)) + " or more rows, as min-rows asks");
    }
    Random seeds(static_cast<std::uint32_t>(options.Get<std::int64_t>("seed")));
    const bool has_log_odds = has_intercept_ && scoring.loss == Loss::kLogistic;
    for (std::int64_t path = 0; path < options.Get<std::int64_t>("paths"); ++path) {
      paths_.emplace_back(rows_, targets_, has_log_odds ? targets_.BestConstant() : 0, seeds());
    }
  }

  void StartFrom(const Model& start, std::size_t output) {
    double intercept = has_intercept_ ? start.intercept(output) : 0;
    std::vector<float> weights(rows_.num_features());
    for (Index j = 0; j < rows_.num_features(); ++j) {
      const double weight = start.Weight(FeatureOf(j), output);
      weights[j] = static_cast<float>(weight / rows_.source(j).factor);
      intercept += weight * rows_.source(j).center;
    }
    for (SgdPath& path : paths_) path.MoveTo(intercept, weights);
  }

  // Raises each feature's entry in `selection` to its selection probability here.
  Output Fit(std::map<FeatureId, double>& selection) {
    const std::int64_t first_stage = monitor_.iterations();
    Schedule schedule(rows_, options_);
    for (double gravity = 0; !schedule.done() && !monitor_.ReasonToStop();) {
      RunStage(schedule.NextStage(gravity), schedule.bursts_per_stage());
      CollectVotes(/*count=*/monitor_.iterations() >
                   first_stage);  // The first stage has no gravity yet.
      gravity = std::min(GravityThatRejects(schedule.RejectionRate()).value_or(gravity),
                         schedule.GravityCeiling(TakeMean(&SgdPath::squared_slopes)));
      Report();
    }
    return MeanOutput(selection);
  }

 private:
  [[nodiscard]] FeatureId FeatureOf(Index feature) const {
    return data_.features().storage().FeatureOf(rows_.source(feature).column);
  }

  double TakeMean(RunningMean SgdPath::* member) {
    RunningMean all;
    for (SgdPath& path : paths_) {
      const RunningMean own = std::exchange(path.*member, {});
      all.Add(own.value(), own.weight);
    }
    return all.value();
  }

  void RunStage(const Burst& burst, std::int64_t num_bursts) {
    const std::int64_t work_per_row = 20 + rows_.num_entries() / rows_.num_rows();
    const int num_parts =
        std::min(team_.PartsFor(std::ssize(paths_) * num_bursts * burst.num_rows * work_per_row),
                 static_cast<int>(paths_.size()));
    team_.Run(num_parts, [&](int part) {
      for (std::size_t path = part; path < paths_.size(); path += num_parts) {
        for (std::int64_t count = 0; count < num_bursts && !monitor_.ReasonToStop(); ++count)
          paths_[path].Run(burst);
      }
    });
  }

  // Judges each feature that has enough votes, and purges those that fail. Others carry theirs
  // over.
  void CollectVotes(bool count) {
    const auto min_bursts = options_.Get<std::int64_t>("min-bursts");
    const auto threshold = options_.Get<double>("purge-threshold");
    std::vector<Index> kept;
    for (Index j = 0; j < rows_.num_features(); ++j) {
      Votes stage;
      for (SgdPath& path : paths_) stage += std::exchange(path.votes[j], {});
      if (count) {
        open_votes_[j] += stage;
        all_votes_[j] += stage;
      }
      if (open_votes_[j].bursts < min_bursts ||
          std::exchange(open_votes_[j], {}).share() >= threshold)
        kept.push_back(j);
    }
    // Gravity that no feature withstands is noise, and says nothing about any of them.
    if (kept.empty() || std::ssize(kept) == rows_.num_features()) return;
    rows_.Keep(kept);
    KeepOnly(kept, open_votes_);
    KeepOnly(kept, all_votes_);
    for (SgdPath& path : paths_) path.Keep(kept);
  }

  // The gravity that would have cancelled this share of the stage's updates.
  std::optional<double> GravityThatRejects(double rejection_rate) {
    std::vector<float> pool;
    for (SgdPath& path : paths_) {
      pool.insert(pool.end(), path.mean_updates.begin(), path.mean_updates.end());
      path.mean_updates.clear();
    }
    if (pool.empty()) return std::nullopt;
    const auto rank = std::min(
        static_cast<std::int64_t>(std::ceil(rejection_rate * static_cast<double>(pool.size()))),
        std::ssize(pool));
    if (rank <= 0) return 0;
    std::ranges::nth_element(pool, pool.begin() + rank - 1);
    return pool[rank - 1];
  }

  [[nodiscard]] double MeanWeight(Index feature) const {
    double sum = 0;
    for (const SgdPath& path : paths_) sum += path.weight(feature);
    return sum / static_cast<double>(paths_.size());
  }

  void Report() {
    std::int64_t nonzeros = 0;
    for (Index j = 0; j < rows_.num_features(); ++j) nonzeros += MeanWeight(j) != 0 ? 1 : 0;
    monitor_.ReportAt(monitor_.iterations() + 1, TakeMean(&SgdPath::losses), nonzeros,
                      rows_.num_features());
  }

  [[nodiscard]] Output MeanOutput(std::map<FeatureId, double>& selection) const {
    Output output;
    for (const SgdPath& path : paths_)
      output.intercept += path.intercept() / static_cast<double>(paths_.size());
    for (Index j = 0; j < rows_.num_features(); ++j) {
      const double weight = rows_.source(j).factor * MeanWeight(j);
      output.coefficients.push_back({FeatureOf(j), weight});
      output.intercept -= rows_.source(j).center * weight;
      double& probability = selection[FeatureOf(j)];
      probability = std::max(probability, all_votes_[j].bursts > 0 ? all_votes_[j].share() : 1);
    }
    return output;
  }

  const Dataset& data_;
  const Options& options_;
  Monitor& monitor_;

  RowLoss targets_;
  bool has_intercept_;
  ScaledRows rows_;
  std::vector<Votes> open_votes_;  // Since the feature was last judged.
  std::vector<Votes> all_votes_;
  std::vector<SgdPath> paths_;
  ThreadTeam team_;
};

}  // namespace

Model FitStabilized(const Dataset& data, const Options& options, const Model* start,
                    Monitor& monitor) {
  const Scoring scoring = ScoringFor(data, options, /*one_versus_rest=*/true);
  if (start != nullptr) RequireCompatible(*start, scoring);
  std::vector<Output> outputs;
  std::map<FeatureId, double> probabilities;
  for (std::size_t output = 0; output < scoring.num_outputs(); ++output) {
    StabilizedSgd learner(data, scoring, output, options, monitor);
    if (start != nullptr) learner.StartFrom(*start, output);
    outputs.push_back(learner.Fit(probabilities));
  }
  std::vector<Coefficient> selection;
  selection.reserve(probabilities.size());
  for (const auto& [feature, probability] : probabilities)
    selection.push_back({feature, probability});
  ThreadTeam team(static_cast<int>(options.Get<std::int64_t>("threads")));
  const Summary summary{.termination = monitor.ReasonToStop().value_or(Termination::kFinished),
                        .objective = MeanLoss(Model(scoring, outputs), data, team),
                        .iterations = monitor.iterations(),
                        .num_rows = data.num_rows(),
                        .total_weight = data.total_weight()};
  return {scoring, std::move(outputs), options, summary, selection};
}

}  // namespace sparsel1
