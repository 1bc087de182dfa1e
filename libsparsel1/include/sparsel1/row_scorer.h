#pragma once

#include <span>
#include <variant>
#include <vector>

#include "sparsel1/model.h"

namespace sparsel1 {

class WeightArray;
class WeightTable;

/// Scores one row of numbered features at a time, in a time and with memory that do not depend on
/// the range of the numbers. It allocates nothing. Any number of threads may share one.
class RowScorer {
 public:
  /// The model has to outlive the scorer. Throws DataError unless its features are numbered.
  explicit RowScorer(const Model& model);
  RowScorer(const RowScorer&) = delete;
  RowScorer& operator=(const RowScorer&) = delete;
  ~RowScorer();

  /// As Model::Predict for one row, into `results`, which needs room for one number per output.
  /// Throws DataError for a negative feature or a value that is not finite.
  void Predict(const IntegerArray& features, const RealArray& values, double offset,
               Prediction kind, std::span<double> results) const;
  /// The same for a row whose value j is that of feature j.
  void PredictDense(const RealArray& values, double offset, Prediction kind,
                    std::span<double> results) const;

 private:
  template <class Features, class Real>
  void Score(Features features, std::span<const Real> values, double offset, Prediction kind,
             std::span<double> results) const;

  const Model& model_;
  std::vector<std::variant<WeightArray, WeightTable>> tables_;  // One for each output.
};

}  // namespace sparsel1
