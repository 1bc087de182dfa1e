#include "online/learning_loop.h"

#include "objective/point_loss.h"
#include "online/eviction.h"
#include "online/row_lanes.h"
#include "online/row_transform.h"

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define SPARSEL1_FOR_EACH_INSTRUCTION_SET \
  [[gnu::flatten, gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define SPARSEL1_FOR_EACH_INSTRUCTION_SET
#endif

namespace sparsel1 {
namespace {

// Consecutive rows whose features have been looked up.
struct LocatedRows {
  std::span<const Entry> entries;
  std::span<const std::int64_t> ends;  // Counted from `first_entry`.
  std::int64_t first_entry;
  const FeatureTable::Position* positions;
  std::span<const Example> examples;
};

// Takes the row into the tallies, and sets the step's rate.
void Count(Example example, double squared_norm, const OnlineSettings& settings, Tallies& now) {
  const auto [target, weight, offset] = example;
  now.least_label = now.steps == 0 ? target : std::min(now.least_label, target);
  now.greatest_label = now.steps == 0 ? target : std::max(now.greatest_label, target);
  ++now.steps;
  now.step_weight += weight;
  if (!HasClasses(settings.loss)) {
    const double deviation = target - offset - now.label_mean;
    if (settings.has_intercept) now.label_mean += deviation * weight / now.step_weight;
    now.label_spread += weight * deviation * (target - offset - now.label_mean);
  }
  now.rate = settings.learning_rate * now.decay;
  if (settings.rates == Rates::kAdaptive) {
    now.squared_norm.Add(1 + squared_norm, weight);
    now.rate /= std::sqrt(now.squared_norm.value());
  } else if (settings.rates == Rates::kInverseSqrt) {
    now.rate /= std::sqrt(static_cast<double>(now.steps));
  }
  now.pending_gravity += now.rate * settings.lambda * weight;
  // As the rates fall, a longer period costs nothing and averages out more noise.
  const std::int64_t period = std::max(settings.period, settings.period_grows ? now.steps / 32 : 0);
  if (now.steps - now.period_start < period) return;
  now.period_start = now.steps;
  now.gravity += std::exchange(now.pending_gravity, 0);
}

void StepAdaptively(const PointLoss& loss, double row_weight, double features_reach,
                    const OnlineSettings& settings, LearnerState& state, RowLanes& lanes) {
  const Tallies& now = state.tallies;
  if (!HasClasses(settings.loss) && now.label_spread == 0) return;  // The mean explains all.
  const double inverse_unit =
      HasClasses(settings.loss) ? 1 : std::sqrt(now.step_weight / now.label_spread);
  FeatureState& intercept = state.intercept;
  // Rare features' rates fall with this very step, and the logistic loss forgives overshooting.
  const double caution = settings.loss == Loss::kLogistic ? 0.25 : 1;
  const double reach =
      now.rate * row_weight * (features_reach + AdaptiveRate(intercept.gradient_norm, 1));
  const double slope = row_weight * loss.DampedSlope(settings.loss, caution * reach);
  lanes.Step<true>(slope, now.rate, inverse_unit);
  if (!settings.has_intercept) return;
  intercept.gradient_norm =
      static_cast<float>(RowLanes::Lengthen(intercept.gradient_norm, slope * inverse_unit));
  intercept.weight -= now.rate * AdaptiveRate(intercept.gradient_norm, 1) * slope;
}

template <class Rule, bool kAdaptive>
std::size_t LearnWith(const LocatedRows& rows, const OnlineSettings& settings, LearnerState& state,
                      RowLanes& lanes, RunningMean& losses) {
  Tallies& now = state.tallies;
  FeatureState* features = state.features.states().data();
  std::int64_t begin = 0;
  for (std::size_t row = 0; row < rows.ends.size(); ++row) {
    const std::int64_t end = rows.ends[row] - rows.first_entry;
    const Example example = rows.examples[row];
    const Rule rule(settings, now, /*closing=*/false);
    lanes.Load(rows.entries.subspan(begin, end - begin), rows.positions + begin, features);
    const RowLanes::Sums sums = lanes.Settle<kAdaptive>(rule);
    double margin = sums.dot + InterceptOf(state, settings) + example.offset;
    if (settings.clip) margin = std::clamp(margin, now.least_label, now.greatest_label);
    const PointLoss loss = PointLoss::At(settings.loss, margin, example.target);
    if (!std::isfinite(loss.value + sums.dot + losses.sum)) return row;

    if constexpr (std::is_same_v<Rule, SubgradientRule>) lanes.PullAhead(rule);
    Count(example, sums.squared_norm, settings, now);
    if constexpr (kAdaptive) {
      StepAdaptively(loss, example.weight, sums.reach, settings, state, lanes);
    } else {
      lanes.Step<false>(example.weight * loss.slope, now.rate, 1);
      if (settings.has_intercept)
        state.intercept.weight -= now.rate * (example.weight * loss.slope);
    }
    lanes.Store(rows.positions + std::exchange(begin, end), features);
    losses.Add(loss.value, example.weight);
  }
  return rows.ends.size();
}

SPARSEL1_FOR_EACH_INSTRUCTION_SET
std::size_t Learn(const LocatedRows& rows, const OnlineSettings& settings, LearnerState& state,
                  RowLanes& lanes, RunningMean& losses) {
  std::size_t num_learned = 0;
  VisitRule(settings.rule, [&]<class Rule>(std::type_identity<Rule>) {
    num_learned = settings.rates == Rates::kAdaptive
                      ? LearnWith<Rule, true>(rows, settings, state, lanes, losses)
                      : LearnWith<Rule, false>(rows, settings, state, lanes, losses);
  });
  return num_learned;
}

// Takes the rows in runs that end where a sweep may be due or a row has no weight. A run's features
// are all looked up first, so that the cache misses overlap.
std::int64_t LearnInRuns(std::span<const Entry> entries, std::span<const std::int64_t> ends,
                         std::span<const Example> examples, const OnlineSettings& settings,
                         LearnerState& state, RunningMean& losses) {
  constexpr std::int64_t kRunEntries = 1 << 13;
  RowLanes lanes;
  std::vector<FeatureTable::Position> positions;
  const auto start_of = [&](std::size_t row) { return row == 0 ? 0 : ends[row - 1]; };
  std::size_t row = 0;
  while (row < ends.size()) {
    if (examples[row].weight == 0) {
      ++row;
      continue;
    }
    if (state.features.size() >= SweepSize(state, settings)) Sweep(state, settings);
    const std::int64_t room =
        std::min(SweepSize(state, settings) - state.features.size(), kRunEntries);
    const std::int64_t first = start_of(row);
    std::size_t stop = row + 1;
    while (stop < ends.size() && start_of(stop) - first < room && examples[stop].weight > 0) ++stop;
    const std::span<const Entry> run = entries.subspan(first, start_of(stop) - first);
    positions.resize(run.size() + RowLanes::kLookAhead);
    std::fill_n(positions.rbegin(), RowLanes::kLookAhead, 0);
    state.features.Locate(run, positions.data());
    row +=
        Learn({run, ends.subspan(row, stop - row), first, positions.data(), examples.subspan(row)},
              settings, state, lanes, losses);
    if (row < stop) break;
  }
  return static_cast<std::int64_t>(row);
}

}  // namespace

std::int64_t LearnRows(const RowBlock& rows, std::span<const Example> examples,
                       const OnlineSettings& settings, LearnerState& state, RunningMean& losses) {
  if (settings.hash_bits == 0 && !settings.normalize_rows) {
    return LearnInRuns(rows.entries(), rows.row_ends(), examples, settings, state, losses);
  }
  const TransformedRows changed = Transform(rows, settings.normalize_rows, settings.hash_bits);
  return LearnInRuns(changed.entries, changed.row_ends, examples, settings, state, losses);
}

double InterceptOf(const LearnerState& state, const OnlineSettings& settings) {
  return state.intercept.weight + (settings.rates == Rates::kAdaptive
                                       ? state.tallies.label_mean_share * state.tallies.label_mean
                                       : 0);
}

}  // namespace sparsel1
