#pragma once

#include "data/row_matrix.h"
#include "sparsel1/model.h"
#include "support/hash.h"

namespace sparsel1 {

// Applies one model after another to a matrix.
class Scorer {
 public:
  Scorer(const RowMatrix& matrix, ThreadTeam& team)
      : matrix_(matrix), team_(team), weights_(matrix.num_columns) {}

  // Throws DataError unless the model's features mean the same in the matrix.
  static void RequireFit(const Model& model, const RowMatrix& matrix);

  // Laid out as Model::Margins. `offsets` may be empty.
  std::vector<double> Margins(const Model& model, std::span<const double> offsets = {});

 private:
  void SpreadWeights(const Model& model, std::size_t output, double factor);

  const RowMatrix& matrix_;
  ThreadTeam& team_;
  Buffer<double> weights_;  // By column. Zero between calls.
};

// The weight that a model gives to one of the data's features.
inline double WeightFor(const Model& model, FeatureId feature, std::size_t output) {
  const int hash_bits = model.scoring().hash_bits;
  return model.Weight(hash_bits > 0 ? HashFeature(feature, hash_bits) : feature, output);
}

// A margin from w·x, for a row with so many non-zeros.
inline double FinishMargin(const Scoring& scoring, double product, std::int64_t length,
                           double constant) {
  const double margin =
      (scoring.normalize_rows ? product * RowNormalizer(length) : product) + constant;
  return scoring.clip ? std::clamp(margin, scoring.clip->min, scoring.clip->max) : margin;
}

// Replaces one row's margins by its predictions. A class takes the first place.
void ToPredictions(Loss loss, std::span<double> margins, Prediction kind);

// As Model::Predict, for a kind that the loss gives.
std::vector<double> FromMargins(const Scoring& scoring, std::vector<double> margins,
                                Prediction kind);

// Replaces a row's margins by the logarithms of its classes' probabilities.
void ToLogProbabilities(Loss loss, std::span<double> margins);

}  // namespace sparsel1
