#include "sparsel1/stability.h"

#include <algorithm>
#include <iterator>

#include "sparsel1/error.h"
#include "sparsel1/fit.h"
#include "support/random.h"

namespace sparsel1 {
namespace {

constexpr int kMaxOrderings = 1000;

std::optional<double> MeanKappa(const std::vector<std::vector<FeatureId>>& supports,
                                std::int64_t num_features) {
  double sum = 0;
  int count = 0;
  for (std::size_t a = 0; a < supports.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const std::optional<double> kappa = CohensKappa(supports[a], supports[b], num_features);
      sum += kappa.value_or(0);
      count += kappa ? 1 : 0;
    }
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

}  // namespace

std::optional<double> CohensKappa(std::span<const FeatureId> first,
                                  std::span<const FeatureId> second, std::int64_t num_features) {
  std::vector<FeatureId> disputed;
  std::ranges::set_symmetric_difference(first, second, std::back_inserter(disputed));
  const auto all = static_cast<double>(num_features);
  const auto a = static_cast<double>(first.size());
  const auto b = static_cast<double>(second.size());
  const double by_chance = a * (all - b) + b * (all - a);  // The disputes expected, times `all`.
  if (by_chance <= 0) return std::nullopt;
  return 1 - static_cast<double>(disputed.size()) * all / by_chance;
}

Stability MeasureStability(const Dataset& data, const Dataset* test, const Options& options,
                           int num_orderings, const std::stop_token& stop) {
  if (num_orderings < 2 || num_orderings > kMaxOrderings) {
    throw OptionError("orderings must be from 2 to " + std::to_string(kMaxOrderings) + ", got " +
                      std::to_string(num_orderings));
  }
  data.RequireLabelledRows();
  Random random(static_cast<std::uint32_t>(options.Get<std::int64_t>("seed")));
  std::vector<std::int64_t> order = RandomOrder<std::int64_t>(data.num_rows(), random);
  const std::int64_t num_held_out = test != nullptr ? 0 : (data.num_rows() + 4) / 5;
  const Dataset held_out = data.SelectRows(std::span(order).last(num_held_out));
  order.resize(order.size() - num_held_out);

  Stability stability{.num_orderings = num_orderings, .kappa = {}};
  std::vector<std::vector<FeatureId>> supports(num_orderings);
  std::int64_t num_features = 0;
  for (std::vector<FeatureId>& support : supports) {
    Shuffle(std::span(order), random);
    const Dataset training = data.SelectRows(order);
    if (num_features == 0) num_features = Describe(training).num_features;
    const Model model =
        Fit(training, Options(options).Set("seed", static_cast<std::int64_t>(random())), {}, stop);
    if (stop.stop_requested()) throw Cancelled();
    if (const int bits = model.scoring().hash_bits; bits > 0 && bits < 32) {
      num_features = std::min(num_features, std::int64_t{1} << bits);
    }
    support = model.Features();
    const Metrics metrics = Evaluate(model, test != nullptr ? *test : held_out);
    stability.error +=
        (metrics.accuracy ? 1 - *metrics.accuracy : metrics.rmse.value()) / num_orderings;
    stability.nonzeros += static_cast<double>(support.size()) / num_orderings;
  }
  stability.kappa = MeanKappa(supports, num_features);
  return stability;
}

}  // namespace sparsel1
