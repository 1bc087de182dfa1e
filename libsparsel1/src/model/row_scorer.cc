#include "sparsel1/row_scorer.h"

#include "model/scorer.h"
#include "model/weight_table.h"
#include "sparsel1/error.h"
#include "support/hash.h"

namespace sparsel1 {
namespace {

// The features of a dense row.
struct Positions {
  std::int64_t operator[](std::size_t k) const { return static_cast<std::int64_t>(k); }
};

// Σ w·x, or NaN if a feature is negative. A value that is not finite shows in the sum, since 0·∞
// is NaN too. The terms are added in the order of RowMatrix::Multiply, so the bits are a batch's.
template <class Features, class Real, class WeightOf>
double Product(Features features, std::span<const Real> values, WeightOf weight_of) {
  double even = 0;
  double odd = 0;
  std::int64_t signs = 0;
  const auto term = [&](std::size_t k) {
    signs |= features[k];
    return weight_of(static_cast<FeatureId>(features[k])) * values[k];
  };
  std::size_t k = 0;
  for (; k + 1 < values.size(); k += 2) {
    even += term(k);
    odd += term(k + 1);
  }
  if (k < values.size()) even += term(k);
  return signs < 0 ? std::nan("") : even + odd;
}

// The row's non-zeros, once repeated features are added up.
template <class Features, class Real>
std::int64_t CountNonzeros(Features features, std::span<const Real> values) {
  bool is_ascending = true;
  for (std::size_t k = 1; k < values.size(); ++k) is_ascending &= features[k - 1] < features[k];
  if (is_ascending) return std::ssize(values) - std::ranges::count(values, Real{0});
  thread_local RowBlock row;  // Its memory is kept for the next call.
  row.Clear();
  for (std::size_t k = 0; k < values.size(); ++k) row.Add(features[k], values[k]);
  row.EndRow();
  return std::ssize(row.entries());
}

template <class Features, class Real>
[[noreturn]] void RefuseRow(Features features, std::span<const Real> values) {
  for (std::size_t k = 0; k < values.size(); ++k) {
    if (!IsValidEntry(features[k], values[k])) RefuseEntry("the row", features[k], values[k]);
  }
  throw DataError("the row's offset or margin is not finite");
}

}  // namespace

RowScorer::RowScorer(const Model& model) : model_(model) {
  RequireSameMeaning(model.scoring().encoding, {}, nullptr);
  for (const Output& output : model.outputs()) {
    if (WeightArray::Suits(output.coefficients)) {
      tables_.emplace_back(WeightArray(output.coefficients));
    } else {
      tables_.emplace_back(WeightTable(output.coefficients));
    }
  }
}

RowScorer::~RowScorer() = default;

template <class Features, class Real>
void RowScorer::Score(Features features, std::span<const Real> values, double offset,
                      Prediction kind, std::span<double> results) const {
  const Scoring& scoring = model_.scoring();
  if (results.size() < tables_.size())
    throw DataError("the results need room for " + std::to_string(tables_.size()) + " numbers");
  for (std::size_t output = 0; output < tables_.size(); ++output) {
    const auto multiply = [&](const auto& table) {
      if (scoring.hash_bits == 0)
        return Product(features, values, [&](FeatureId feature) { return table[feature]; });
      return Product(features, values, [&](FeatureId feature) {
        return table[HashFeature(feature, scoring.hash_bits)];
      });
    };
    const double product = std::visit(multiply, tables_[output]);
    if (!std::isfinite(product + offset)) RefuseRow(features, values);
    results[output] =
        FinishMargin(scoring, product, scoring.normalize_rows ? CountNonzeros(features, values) : 0,
                     model_.outputs()[output].intercept + offset);
  }
  ToPredictions(scoring.loss, results.first(tables_.size()), model_.ChoosePrediction(kind));
}

void RowScorer::Predict(const IntegerArray& features, const RealArray& values, double offset,
                        Prediction kind, std::span<double> results) const {
  const auto score = [&](auto feature, auto value) {
    if (feature.size() != value.size()) {
      throw DataError("the row has " + std::to_string(feature.size()) + " features and " +
                      std::to_string(value.size()) + " values");
    }
    this->Score(feature.data(), value, offset, kind, results);
  };
  std::visit(score, features, values);
}

void RowScorer::PredictDense(const RealArray& values, double offset, Prediction kind,
                             std::span<double> results) const {
  const auto score = [&](auto value) {
    RequireWholeRow(model_.scoring().encoding, 0, std::ssize(value) - 1);
    Score(Positions(), value, offset, kind, results);
  };
  std::visit(score, values);
}

}  // namespace sparsel1
