#include "online/snapshot.h"

#include "data/targets.h"
#include "online/learning_loop.h"
#include "online/settler.h"
#include "sparsel1/error.h"
#include "sparsel1/text.h"

namespace sparsel1 {
namespace {

// In random order the class changes 2 p (1 − p) n times.
bool LooksSorted(const Tallies& tallies) {
  const auto rows = static_cast<double>(tallies.new_rows);
  const auto positive = static_cast<double>(tallies.positive_rows);
  const double expected = 2 * positive * (rows - positive) / rows;
  return expected > 20 && static_cast<double>(tallies.class_changes) < expected / 5;
}

// The non-zeros times `sign`, in order of feature.
std::vector<Coefficient> SettledWeights(const LearnerState& state, const OnlineSettings& settings,
                                        double sign, int threads) {
  constexpr std::int64_t kLookAhead = 16;
  const std::span<const FeatureState> states = state.features.states();
  Buffer<FeatureTable::Position> order = state.features.SortedPositions();
  std::vector<char> is_nonzero(states.size());
  std::vector<Coefficient> coefficients;
  ThreadTeam team(threads);
  VisitSettler(state, settings, /*closing=*/true, [&](auto settled) {
    team.Split(order.size(), 10 * order.size(), [&](Range share) {
      for (std::int64_t k = share.begin; k < share.end; ++k)
        is_nonzero[k] = settled(states[k]).weight != 0 ? 1 : 0;
    });
    std::int64_t count = 0;
    for (const FeatureTable::Position position : order) {
      order[count] = position;
      count += is_nonzero[position];
    }
    coefficients.resize(count);
    team.Split(count, 20 * count, [&](Range share) {
      for (std::int64_t k = share.begin; k < share.end; ++k) {
        __builtin_prefetch(&states[order[std::min(k + kLookAhead, count - 1)]]);
        const FeatureState feature = settled(states[order[k]]);
        coefficients[k] = {feature.feature, sign * feature.weight};
      }
    });
  });
  return coefficients;
}

}  // namespace

Model TakeSnapshot(const Ensemble& ensemble, const OnlineSettings& settings, const Options& options,
                   Termination termination, const std::string& origin) {
  const Tallies& tallies = ensemble.tallies();
  if (tallies.steps == 0) throw DataError(origin + ": there have been no rows to learn from");
  Scoring scoring{.loss = settings.loss,
                  .hash_bits = settings.hash_bits,
                  .normalize_rows = settings.normalize_rows,
                  .encoding = ensemble.vocabulary.ToEncoding(),
                  .has_offsets = ensemble.has_offsets};
  if (settings.clip) scoring.clip = {tallies.least_label, tallies.greatest_label};
  if (HasClasses(settings.loss)) {
    if (ensemble.classes.size() < 2) {
      throw DataError(origin + ": there is only one class: every row so far has the label " +
                      Quote(ensemble.classes.at(0)) + "; a model needs two");
    }
    scoring.classes = ensemble.classes;
    scoring.classes.resize(std::max<std::size_t>(ensemble.learners.size(), 2));  // Those learned.
    scoring.classes = OrderClasses(scoring.classes, options.Find<std::string>("positive"), origin);
  }

  std::vector<Output> outputs(ensemble.learners.size());
  double penalty = 0;
  for (std::size_t k = 0; k < outputs.size(); ++k) {
    const std::size_t place =
        scoring.classes.empty()
            ? 1
            : std::ranges::find(scoring.classes, ensemble.classes[k]) - scoring.classes.begin();
    const double binary_sign = place == 1 ? 1 : -1;
    const double sign = outputs.size() > 1 ? Ensemble::Orientation(k) : binary_sign;
    Output& output = outputs[outputs.size() > 1 ? place : 0];
    output.intercept = sign * InterceptOf(ensemble.learners[k], settings) + 0.0;
    output.coefficients = SettledWeights(ensemble.learners[k], settings, sign,
                                         static_cast<int>(options.Get<std::int64_t>("threads")));
    for (const Coefficient& entry : output.coefficients)
      penalty += settings.penalty.Value(entry.weight);
  }
  const Summary summary{.termination = termination,
                        .objective = ensemble.PassLoss() + penalty,
                        .lambda = settings.lambda,
                        .iterations = tallies.steps,
                        .num_rows = tallies.new_rows,
                        .total_weight = tallies.progressive_loss.weight,
                        .progressive_loss = ensemble.Total([](const LearnerState& each) {
                          return each.tallies.progressive_loss.value();
                        }),
                        .rows_look_sorted = HasClasses(settings.loss) && LooksSorted(tallies)};
  return {std::move(scoring), std::move(outputs), options, summary};
}

}  // namespace sparsel1
