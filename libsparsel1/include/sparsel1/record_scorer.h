#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sparsel1/model.h"

namespace sparsel1 {

/// A table's column and its cell, as a file would have them, or a feature's name and its value.
struct NamedValue {
  std::string name;
  std::string value;
};

/// A feature's part in a margin.
struct Contribution {
  std::string name;
  double value = 0;
  double weight = 0;

  [[nodiscard]] double product() const { return value * weight; }
};

/// A row of numbered or named features as a record.
std::vector<NamedValue> RecordOfRow(const Dataset& data, std::int64_t row);

class TermIndex;

/// Scores one case at a time. Any number of threads may share one.
class RecordScorer {
 public:
  explicit RecordScorer(const Model& model);

  /// As Model::Predict for one row. Names that the model does not use are passed over. Throws
  /// DataError if a column that it uses is not given, or a value cannot be read.
  [[nodiscard]] std::vector<double> Predict(std::span<const NamedValue> record,
                                            Prediction kind) const;
  /// The terms of an output's margin that are not zero, largest first, apart from the intercept. An
  /// offset is among them.
  [[nodiscard]] std::vector<Contribution> Explain(std::span<const NamedValue> record,
                                                  std::size_t output) const;

 private:
  [[nodiscard]] Dataset Encode(std::span<const NamedValue> record) const;
  [[nodiscard]] Dataset EncodeCells(std::span<const NamedValue> record) const;
  [[nodiscard]] Dataset EncodeFeatures(std::span<const NamedValue> record) const;

  Model model_;
  std::shared_ptr<const TermIndex> terms_;
};

}  // namespace sparsel1
