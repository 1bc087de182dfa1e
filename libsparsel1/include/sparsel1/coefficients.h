#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sparsel1/model.h"

namespace sparsel1 {

/// A non-zero weight, in the forms in which it is shown.
struct CoefficientRow {
  FeatureId feature = 0;
  std::size_t output = 0;
  double weight = 0;
  std::optional<double> standardized{};  ///< Times the feature's standard deviation.
  std::optional<double> selection{};
};

/// The weighted standard deviations of these ascending features of a model, in the data or else as
/// a table's model knows them. It is empty if they are not known, or if rows are hashed or
/// normalised.
std::vector<Coefficient> Deviations(const Model& model, std::span<const FeatureId> features,
                                    const Dataset* data);

/// By output, and then in the order of Model::ListedFeatures.
std::vector<CoefficientRow> ListCoefficients(const Model& model,
                                             std::span<const Coefficient> deviations);

/// What e^weight is: "odds_ratio", "rate_ratio", or nothing.
std::string_view RatioName(Loss loss);

}  // namespace sparsel1
