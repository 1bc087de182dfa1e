#pragma once

#include <cmath>
#include <vector>

#include "sparsel1/metrics.h"

namespace sparsel1 {

struct CurvePoint {
  double x = 0;
  double y = 0;
};

/// How a model does on labelled rows, thinned out for plotting. Counts are sums of row weights.
struct Diagnosis {
  static constexpr int kThresholds = 101;

  Metrics metrics;
  /// These take one class against the rest, by its probability. Where the loss gives none, the
  /// score is 1 / (1 + e^−margin), and there is no calibration. Curves are empty unless both sides
  /// occur.
  std::vector<CurvePoint> roc{};               ///< False and true positive rate.
  std::vector<CurvePoint> precision_recall{};  ///< Recall, and precision.
  std::vector<CurvePoint> calibration{};  ///< Mean probability and share, by tenths of the weight.
  /// Each is by actual and then by predicted class. Two classes have one for each threshold from 0
  /// to 1, above which a row is positive. More classes have one, for the likeliest.
  std::vector<std::vector<double>> confusion{};
  /// For regression: predicted and actual value, and predicted value and actual less that.
  std::vector<CurvePoint> fitted{};
  std::vector<CurvePoint> residuals{};
};

/// One class against the rest. A rate is NaN if it has no rows to count.
struct ClassRates {
  double accuracy;  ///< Over all classes.
  double prevalence;
  double precision;
  double recall;
  double false_alarms;
};

ClassRates RatesOf(const std::vector<double>& confusion, std::size_t focus);

/// Whether the score of this margin is above the threshold.
inline bool IsPositive(double margin, double threshold) {
  return margin > std::log(threshold / (1 - threshold));
}

/// `focus` is a position among the model's classes, if it has any. Throws as Evaluate does.
Diagnosis Diagnose(const Model& model, const Dataset& data, std::size_t focus = 1);

}  // namespace sparsel1
