#include "online/stabilized/schedule.h"

#include <algorithm>
#include <cmath>

namespace sparsel1 {
namespace {

// If most features occur just once in a burst, gravity is a whole step and purges them all.
double BurstSizeFor(const ScaledRows& rows) {
  const auto num_rows = static_cast<double>(rows.num_rows());
  const double rows_per_feature = static_cast<double>(rows.num_entries()) / rows.num_features();
  return std::round(std::max({2 * num_rows / rows_per_feature, num_rows / 10, 200.0}));
}

}  // namespace

double AnnealingFactor(double share_left, double annealing) {
  if (annealing < 0) return std::log1p(-annealing * share_left) / std::log1p(-annealing);
  return std::exp(-annealing * (1 - share_left)) - (1 - share_left) * std::exp(-annealing);
}

Schedule::Schedule(const ScaledRows& rows, const Options& options)
    : rows_(rows),
      options_(options),
      first_size_(rows.num_features()),
      bursts_per_stage_(options.Get<std::int64_t>("bursts-per-stage")),
      first_burst_size_(BurstSizeFor(rows)),
      rows_per_path_(100 * first_burst_size_) {
  if (const auto size = options.Find<std::int64_t>("burst-size"))
    first_burst_size_ = static_cast<double>(*size);
  if (const auto passes = options.Find<std::int64_t>("passes"))
    rows_per_path_ = static_cast<double>(*passes * rows.num_rows());
}

// The rate at which a typical row's step moves its margin by the learning rate times its slope,
// given that no feature may add more than `most_reach` to that.
double Schedule::CommonRate(double most_reach) const {
  constexpr int kMaxRounds = 20;
  const double wanted = options_.Find<double>("learning-rate").value_or(1);
  double rate = wanted;
  for (int round = 0; round < kMaxRounds; ++round) {
    double reach = 0;
    for (Index j = 0; j < rows_.num_features(); ++j)
      reach += std::min(rate * rows_.source(j).mean_square, most_reach);
    if (reach < 1.05 * wanted) break;
    rate *= wanted / reach;
  }
  return rate;
}

Burst Schedule::NextStage(double gravity) {
  // K = K₀ log(1 / (α d)) with α = 1/2, and at least K₀.
  const double growth =
      options_.Get<bool>("adaptive-bursts") ? std::max(std::log(2 / ShareLeft()), 1.0) : 1;
  const double size = std::round(growth * first_burst_size_);
  // A frequent feature must not reach its optimum within a burst, or its change would understate
  // its pull. The logistic loss's curvature is at most 1/4.
  const double most_reach = 4 / size;
  const double rate = CommonRate(most_reach);
  // Rates fall in the second half, to still the noise.
  const double cooling = std::clamp(2 * (1 - rows_taken_ / rows_per_path_), 0.1, 1.0);
  const auto num_bursts = static_cast<double>(bursts_per_stage_);
  const double num_rows = std::min(size, std::ceil((rows_per_path_ - rows_taken_) / num_bursts));
  rows_taken_ += num_bursts * num_rows;

  Burst burst{.num_rows = std::llround(num_rows),
              .rates = {},
              .intercept_rate =
                  options_.Get<bool>("intercept") ? cooling * std::min(0.02, 10 * most_reach) : 0,
              .gravity = gravity,
              .units = {}};
  for (Index j = 0; j < rows_.num_features(); ++j) {
    const double mean_square = rows_.source(j).mean_square;
    const double own_rate = cooling * std::min(rate, most_reach / mean_square);
    burst.rates.push_back(static_cast<float>(own_rate));
    // In this unit a useless feature's pull is about the slopes' root mean square, however rare.
    burst.units.push_back(static_cast<float>(
        own_rate / std::sqrt(mean_square * static_cast<double>(rows_.num_rows()))));
  }
  return burst;
}

double Schedule::RejectionRate() const {
  return options_.Get<double>("rejection-rate") *
         AnnealingFactor(ShareLeft(), options_.Get<double>("annealing"));
}

// The largest of p standard normal numbers is about √(2 log p).
double Schedule::GravityCeiling(double mean_squared_slope) const {
  return 0.5 * std::sqrt(2 * std::log1p(first_size_) * mean_squared_slope);
}

}  // namespace sparsel1
