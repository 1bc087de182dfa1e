#include "sparsel1/metrics.h"

#include <cmath>

#include "model/scorer.h"
#include "select/measures.h"

namespace sparsel1 {

Metrics Evaluate(const Model& model, const Dataset& data, int threads) {
  data.RequireLabelledRows();
  const Scoring& scoring = model.scoring();
  ThreadTeam team(threads);
  const std::vector<double> margins =
      Scorer(data.features().storage(), team).Margins(model, data.offsets());
  const auto measure = [&](Measure kind) {
    return IsDefined(kind, scoring) ? MeasureMargins(kind, scoring, margins, data) : std::nullopt;
  };
  Metrics metrics{.num_rows = data.num_rows(),
                  .accuracy = measure(Measure::kAccuracy),
                  .auc = measure(Measure::kAuc),
                  .log_loss = measure(Measure::kLogLoss)};
  if (!HasClasses(scoring.loss)) metrics.rmse = std::sqrt(measure(Measure::kSquaredError).value());
  if (scoring.loss == Loss::kPoisson) metrics.deviance = 2 * measure(Measure::kLoss).value();
  return metrics;
}

}  // namespace sparsel1
