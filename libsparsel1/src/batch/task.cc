#include "batch/task.h"

#include "data/moments.h"
#include "data/targets.h"
#include "objective/penalty_terms.h"

namespace sparsel1 {

Task::Task(const Dataset& given, const Options& options, double large_tolerance,
           const RemoteFacts* remote)
    : given_(given),
      options_(options),
      remote_(remote),
      scoring_(ScoringFor(given, options, /*one_versus_rest=*/false)) {
  constexpr std::int64_t kMaxSmallNonzeros = 200'000;
  const bool is_small =
      (is_remote() ? remote->num_nonzeros : given.features().num_nonzeros()) <= kMaxSmallNonzeros;
  tolerance_ = options.Find<double>("tolerance").value_or(is_small ? 1e-6 : large_tolerance);
  if (options.given().contains("class-weights"))
    reweighted_ = WithClassWeights(given, scoring_, options);
}

Penalty Task::PenaltyFor(const RowLoss& loss, bool is_fold, const Options& options,
                         ThreadTeam& team) const {
  return MakePenalty(matrix(), loss, options, [&] {
    if (is_remote()) return remote_->deviations;
    if (is_fold) return StandardDeviations(matrix(), loss.weights(), team);
    const std::scoped_lock lock(deviations_mutex_);
    if (deviations_.empty()) deviations_ = StandardDeviations(matrix(), loss.weights(), team);
    return deviations_;
  });
}

}  // namespace sparsel1
