#include "sparsel1/diagnosis.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "data/targets.h"

namespace sparsel1 {
namespace {

struct ScoredRow {
  double score;
  double weight;
  bool is_positive;
};

// From the highest score down.
std::vector<ScoredRow> RankRows(const Model& model, const Dataset& data,
                                const Buffer<double>& codes, std::size_t focus) {
  const bool has_probabilities = model.scoring().has_probabilities();
  const std::size_t width = model.outputs().size();
  const std::vector<double> predicted =
      model.Predict(data, has_probabilities ? Prediction::kProbability : Prediction::kMargin);
  std::vector<ScoredRow> rows;
  for (std::int64_t row = 0; row < data.num_rows(); ++row) {
    double score = predicted[row * width + (width > 1 ? focus : 0)];
    if (!has_probabilities) score = 1 / (1 + std::exp(-score));
    if (width == 1 && focus == 0) score = 1 - score;
    if (data.weight(row) > 0)
      rows.push_back({score, data.weight(row), codes[row] == static_cast<double>(focus)});
  }
  std::ranges::sort(rows, std::greater(), &ScoredRow::score);
  return rows;
}

struct ClassTotals {
  double negatives = 0;
  double positives = 0;

  void Add(const ScoredRow& row) { (row.is_positive ? positives : negatives) += row.weight; }
  [[nodiscard]] double total() const { return negatives + positives; }
};

void TraceCurves(std::span<const ScoredRow> rows, const ClassTotals& all, Diagnosis& diagnosis) {
  constexpr double kLeastStride = 0.002;
  diagnosis.roc = {{0, 0}};
  ClassTotals above;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    above.Add(rows[k]);
    const CurvePoint rates{above.negatives / all.negatives, above.positives / all.positives};
    const CurvePoint& last = diagnosis.roc.back();
    const bool is_near = rates.x - last.x + rates.y - last.y < kLeastStride;
    if (k + 1 < rows.size() && (rows[k + 1].score == rows[k].score || is_near)) continue;
    diagnosis.roc.push_back(rates);
    diagnosis.precision_recall.push_back({rates.y, above.positives / above.total()});
  }
}

std::vector<CurvePoint> Calibration(std::span<const ScoredRow> rows, const ClassTotals& all) {
  constexpr double kGroups = 10;
  std::vector<CurvePoint> points;
  ClassTotals group;
  double expected = 0;
  for (std::size_t k = rows.size(); k-- > 0;) {
    group.Add(rows[k]);
    expected += rows[k].weight * rows[k].score;
    if (k > 0 && (rows[k - 1].score == rows[k].score || group.total() < all.total() / kGroups))
      continue;
    points.push_back({expected / group.total(), group.positives / group.total()});
    group = {};
    expected = 0;
  }
  return points;
}

std::vector<std::vector<double>> ConfusionByThreshold(std::span<const ScoredRow> rows,
                                                      const ClassTotals& all) {
  std::vector<std::vector<double>> matrices(Diagnosis::kThresholds);
  ClassTotals above;
  auto next = rows.begin();
  for (int step = Diagnosis::kThresholds - 1; step >= 0; --step) {
    while (next != rows.end() && next->score > step / (Diagnosis::kThresholds - 1.0))
      above.Add(*next++);
    matrices[step] = {all.negatives - above.negatives, above.negatives,
                      all.positives - above.positives, above.positives};
  }
  return matrices;
}

std::vector<double> ConfusionOfLikeliest(const Model& model, const Dataset& data,
                                         const Buffer<double>& codes) {
  const auto count = static_cast<double>(model.classes().size());
  const std::vector<double> predicted = model.Predict(data, Prediction::kClass);
  std::vector<double> matrix(static_cast<std::size_t>(count * count));
  for (std::int64_t row = 0; row < data.num_rows(); ++row)
    matrix[static_cast<std::size_t>(codes[row] * count + predicted[row])] += data.weight(row);
  return matrix;
}

}  // namespace

ClassRates RatesOf(const std::vector<double>& confusion, std::size_t focus) {
  const auto width = static_cast<Eigen::Index>(std::lround(std::sqrt(confusion.size())));
  const auto counts = Eigen::MatrixXd::Map(confusion.data(), width, width).transpose();
  const auto k = static_cast<Eigen::Index>(focus);
  const double actual = counts.row(k).sum();
  const double predicted = counts.col(k).sum();
  return {.accuracy = counts.trace() / counts.sum(),
          .prevalence = actual / counts.sum(),
          .precision = counts(k, k) / predicted,
          .recall = counts(k, k) / actual,
          .false_alarms = (predicted - counts(k, k)) / (counts.sum() - actual)};
}

Diagnosis Diagnose(const Model& model, const Dataset& data, std::size_t focus) {
  constexpr std::int64_t kMostDots = 1000;
  Diagnosis diagnosis{.metrics = Evaluate(model, data)};
  const Buffer<double> codes = LabelCodes(data, model.scoring().loss, model.classes());
  if (model.classes().empty()) {
    const std::vector<double> means = model.Predict(data, Prediction::kMean);
    for (std::int64_t row = 0; row < data.num_rows(); row += 1 + data.num_rows() / kMostDots) {
      diagnosis.fitted.push_back({means[row], codes[row]});
      diagnosis.residuals.push_back({means[row], codes[row] - means[row]});
    }
    return diagnosis;
  }
  const std::vector<ScoredRow> rows = RankRows(model, data, codes, focus);
  ClassTotals all;
  for (const ScoredRow& row : rows) all.Add(row);
  if (all.negatives > 0 && all.positives > 0) TraceCurves(rows, all, diagnosis);
  if (model.scoring().has_probabilities()) diagnosis.calibration = Calibration(rows, all);
  diagnosis.confusion = model.outputs().size() == 1
                            ? ConfusionByThreshold(rows, all)
                            : std::vector(1, ConfusionOfLikeliest(model, data, codes));
  return diagnosis;
}

}  // namespace sparsel1
