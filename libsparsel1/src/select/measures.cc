#include "select/measures.h"

#include <algorithm>
#include <numeric>

#include "data/targets.h"
#include "model/scorer.h"
#include "objective/point_loss.h"
#include "objective/row_loss.h"
#include "support/sort.h"

namespace sparsel1 {
namespace {

// The weighted share of (positive, negative) pairs that the margins put in the right order.
std::optional<double> AreaUnderCurve(const std::vector<double>& margins,
                                     const Buffer<double>& codes, const Dataset& data) {
  std::vector<std::pair<double, double>> rows;  // Margin, and weight with the class's sign.
  rows.reserve(margins.size());
  for (std::int64_t row = 0; row < codes.size(); ++row)
    rows.emplace_back(margins[row], (2 * codes[row] - 1) * data.weight(row));
  RadixSort(std::span(rows), [](const auto& row) { return SortKey(row.first); });
  double area = 0;
  double positives = 0;
  double negatives = 0;
  for (std::size_t begin = 0, end = 0; begin < rows.size(); begin = end) {
    double tied_positives = 0;
    double tied_negatives = 0;
    do {
      tied_positives += std::max(rows[end].second, 0.0);
      tied_negatives += std::max(-rows[end].second, 0.0);
      ++end;
    } while (end < rows.size() && rows[end].first == rows[begin].first);
    area += tied_positives * (negatives + tied_negatives / 2);
    positives += tied_positives;
    negatives += tied_negatives;
  }
  if (positives == 0 || negatives == 0) return std::nullopt;
  return area / (positives * negatives);
}

template <class Term>
double Mean(const Dataset& data, Term term) {
  double sum = 0;
  for (std::int64_t row = 0; row < data.num_rows(); ++row)
    sum += data.weight(row) > 0 ? data.weight(row) * term(row) : 0;
  return sum / data.total_weight();
}

// With several outputs, `term` takes a row's margins and its class.
template <class Term>
double MeanOverOutputs(std::vector<double> margins, const Buffer<double>& codes,
                       const Dataset& data, Term term) {
  const std::size_t width = margins.size() / codes.size();
  return Mean(data, [&](std::int64_t row) {
    return term(std::span(margins).subspan(row * width, width),
                static_cast<std::size_t>(codes[row]));
  });
}

}  // namespace

bool IsDefined(Measure measure, const Scoring& scoring) {
  const bool has_classes = HasClasses(scoring.loss);
  switch (measure) {
    case Measure::kLogLoss:
      return scoring.has_probabilities();
    case Measure::kAuc:
      return has_classes && scoring.num_outputs() == 1;
    case Measure::kAccuracy:
      return has_classes;
    case Measure::kSquaredError:
    case Measure::kAbsoluteError:
      return !has_classes || scoring.has_probabilities();
    default:
      return true;
  }
}

std::optional<double> MeasureMargins(Measure measure, const Scoring& scoring,
                                     const std::vector<double>& margins, const Dataset& labelled) {
  const std::int64_t num_rows = labelled.num_rows();
  const bool is_loss = measure == Measure::kLoss || measure == Measure::kLogLoss;
  if (is_loss && scoring.num_outputs() == 1) {
    return RowLoss(scoring.loss, Targets(labelled, scoring), labelled.weights())
               .Sum({0, num_rows}, margins.data()) /
           static_cast<double>(num_rows);
  }
  const Buffer<double> codes = LabelCodes(labelled, scoring.loss, scoring.classes);
  if (measure == Measure::kAuc) return AreaUnderCurve(margins, codes, labelled);
  if (measure == Measure::kAccuracy) {
    const std::vector<double> predicted = FromMargins(scoring, margins, Prediction::kClass);
    return Mean(labelled, [&](std::int64_t row) { return predicted[row] == codes[row] ? 1 : 0; });
  }
  if (!is_loss) {  // For classes, the error of their probabilities.
    const auto size_of = [measure](double error) {
      return measure == Measure::kSquaredError ? error * error : std::abs(error);
    };
    std::vector<double> predicted = FromMargins(
        scoring, margins, HasClasses(scoring.loss) ? Prediction::kProbability : Prediction::kMean);
    if (scoring.num_outputs() == 1)
      return Mean(labelled, [&](std::int64_t row) { return size_of(predicted[row] - codes[row]); });
    return MeanOverOutputs(
        std::move(predicted), codes, labelled, [&](std::span<double> own, std::size_t code) {
          own[code] -= 1;
          return std::transform_reduce(own.begin(), own.end(), 0.0, std::plus(), size_of);
        });
  }
  return MeanOverOutputs(margins, codes, labelled, [&](std::span<double> own, std::size_t code) {
    if (measure == Measure::kLogLoss || scoring.loss == Loss::kMultinomial) {
      ToLogProbabilities(scoring.loss, own);
      return -own[code];
    }
    double sum = 0;
    for (std::size_t k = 0; k < own.size(); ++k)
      sum += PointLoss::At(scoring.loss, own[k], k == code ? 1 : -1).value;
    return sum;
  });
}

double MeanLoss(const Model& model, const Dataset& data, ThreadTeam& team) {
  const std::vector<double> margins =
      Scorer(data.features().storage(), team).Margins(model, data.offsets());
  return MeasureMargins(Measure::kLoss, model.scoring(), margins, data).value();
}

}  // namespace sparsel1
