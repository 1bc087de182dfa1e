#include "model/scorer.h"

#include <algorithm>
#include <cmath>

#include "objective/point_loss.h"

namespace sparsel1 {

void Scorer::RequireFit(const Model& model, const RowMatrix& matrix) {
  const SharedEncoding& own = model.scoring().encoding;
  const bool is_other_table = own != matrix.encoding && KindOf(own) == Encoding::Kind::kTable;
  if (matrix.num_nonzeros() > 0)
    RequireSameMeaning(own, is_other_table ? model.Features() : std::vector<FeatureId>(),
                       matrix.encoding);
  if (matrix.encoding && matrix.encoding->layout == Encoding::Layout::kDense) {
    RequireWholeRow(own, static_cast<std::int64_t>(matrix.encoding->first_index),
                    static_cast<std::int64_t>(matrix.encoding->last_index));
  }
}

void Scorer::SpreadWeights(const Model& model, std::size_t output, double factor) {
  if (model.scoring().hash_bits == 0 &&
      std::ssize(model.coefficients(output)) <= 16 * weights_.size()) {
    for (const auto [feature, weight] : model.coefficients(output)) {
      if (const std::optional<Index> column = matrix_.ColumnOf(feature))
        weights_[*column] = factor * weight;
    }
    return;
  }
  team_.Split(weights_.size(), 50 * weights_.size(), [&](Range columns) {
    for (auto column = static_cast<Index>(columns.begin); column < columns.end; ++column)
      weights_[column] = factor == 0 ? 0 : WeightFor(model, matrix_.FeatureOf(column), output);
  });
}

std::vector<double> Scorer::Margins(const Model& model, std::span<const double> offsets) {
  RequireFit(model, matrix_);
  const Scoring& scoring = model.scoring();
  const std::size_t width = model.outputs().size();
  const std::int64_t count = matrix_.num_rows();
  const std::int64_t work_per_row =
      8 + matrix_.num_nonzeros() / std::max<std::int64_t>(matrix_.num_rows(), 1);
  std::vector<double> margins(count * width);
  for (std::size_t output = 0; output < width; ++output) {
    SpreadWeights(model, output, 1);
    const double intercept = model.intercept(output);
    team_.Split(count, count * work_per_row, [&](Range share) {
      for (std::int64_t row = share.begin; row < share.end; ++row) {
        double product = 0;
        matrix_.Multiply({row, row + 1}, weights_.data(), 0, &product);
        margins[row * width + output] =
            FinishMargin(scoring, product, matrix_.RowLength(row),
                         intercept + (offsets.empty() ? 0 : offsets[row]));
      }
    });
    SpreadWeights(model, output, 0);
  }
  return margins;
}

// One-versus-rest probabilities are scaled to add up to 1.
void ToLogProbabilities(Loss loss, std::span<double> margins) {
  if (loss != Loss::kMultinomial) {
    for (double& margin : margins) margin = -PointLoss::At(Loss::kLogistic, margin, 1).value;
  }
  const auto greatest = std::ranges::max_element(margins);
  const double shift = *greatest;
  double others = 0;
  for (double& margin : margins) {
    margin -= shift;
    if (&margin != &*greatest) others += std::exp(margin);
  }
  const double log_total = std::log1p(others);
  for (double& margin : margins) margin -= log_total;
}

void ToPredictions(Loss loss, std::span<double> margins, Prediction kind) {
  double& first = margins[0];
  if (kind == Prediction::kClass) {
    first = margins.size() == 1
                ? static_cast<double>(first > 0)
                : static_cast<double>(std::ranges::max_element(margins) - margins.begin());
  } else if (kind == Prediction::kProbability && margins.size() == 1) {
    first = 1 / (1 + std::exp(-first));
  } else if (kind == Prediction::kProbability) {
    ToLogProbabilities(loss, margins);
    for (double& value : margins) value = std::exp(value);
  } else if (kind == Prediction::kMean && loss == Loss::kPoisson) {
    first = std::exp(first);
  }
}

std::vector<double> FromMargins(const Scoring& scoring, std::vector<double> margins,
                                Prediction kind) {
  const std::size_t width = scoring.num_outputs();
  const std::size_t num_rows = margins.size() / width;
  for (std::size_t row = 0; row < num_rows; ++row) {
    ToPredictions(scoring.loss, std::span(margins).subspan(row * width, width), kind);
    if (kind == Prediction::kClass) margins[row] = margins[row * width];
  }
  if (kind == Prediction::kClass) margins.resize(num_rows);
  return margins;
}

}  // namespace sparsel1
