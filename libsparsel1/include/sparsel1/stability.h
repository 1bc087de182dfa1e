#pragma once

#include <optional>
#include <span>
#include <stop_token>

#include "sparsel1/metrics.h"

namespace sparsel1 {

/// Means over fits that differ in the order of the rows and in the seed.
struct Stability {
  int num_orderings = 0;
  /// Cohen's kappa between two fits' sets of features: 1 if they always agree, and 0 by chance.
  /// Undefined if all are empty or all are full. An empty or useless model can be very stable, so
  /// read it with the two figures below.
  std::optional<double> kappa;
  double nonzeros = 0;
  double error = 0;  ///< On held-out rows: the share misclassified, or else the RMSE.
};

/// Works with every solver. Without `test`, a random fifth of the rows is held out.
Stability MeasureStability(const Dataset& data, const Dataset* test, const Options& options,
                           int num_orderings, const std::stop_token& stop = {});

/// For two ascending sets out of `num_features`.
std::optional<double> CohensKappa(std::span<const FeatureId> first,
                                  std::span<const FeatureId> second, std::int64_t num_features);

}  // namespace sparsel1
