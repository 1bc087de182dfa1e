#pragma once

#include <cstdint>
#include <optional>

#include "sparsel1/dataset.h"
#include "sparsel1/model.h"

namespace sparsel1 {

/// Those that the model's loss allows. Every measure honours row weights.
struct Metrics {
  std::int64_t num_rows = 0;
  std::optional<double> accuracy{};
  std::optional<double> auc{};  ///< Undefined if only one class occurs. Ties count half.
  std::optional<double> log_loss{};
  std::optional<double> rmse{};
  std::optional<double> deviance{};  ///< The mean Poisson deviance.
};

/// Throws DataError if a row's label is not one of the model's classes.
Metrics Evaluate(const Model& model, const Dataset& data, int threads = 0);

}  // namespace sparsel1
