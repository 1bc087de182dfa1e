#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sparsel1/encoding.h"
#include "sparsel1/labels.h"
#include "sparsel1/matrix.h"

namespace sparsel1 {

/// Where the rows came from, so that a message can point at one.
class Origin {
 public:
  Origin() = default;
  explicit Origin(std::string name) : name_(std::move(name)) {}

  /// Rows must be noted in order.
  void NoteLine(std::int64_t row, std::int64_t line);
  [[nodiscard]] const std::string& name() const { return name_; }
  /// 0 where there are no lines.
  [[nodiscard]] std::int64_t Line(std::int64_t row) const;
  /// "train.svm:12", or "data, row 12" where there are no lines.
  [[nodiscard]] std::string Locate(std::int64_t row) const;
  [[nodiscard]] Origin SelectRows(std::span<const std::int64_t> rows) const;

 private:
  struct Run {  // Rows on consecutive lines.
    std::int64_t first_row;
    std::int64_t first_line;
  };
  std::string name_ = "data";
  std::vector<Run> runs_;
  std::vector<std::int64_t> source_rows_;  // Empty unless rows have been selected.
};

/// Immutable rows with their labels and weights. Any number of threads may share one.
class Dataset {
 public:
  /// Labels, weights and offsets are each either empty or one per row. Throws DataError otherwise.
  explicit Dataset(Matrix features, Labels labels = {}, std::vector<double> weights = {},
                   Origin origin = {}, std::vector<double> offsets = {});

  [[nodiscard]] std::int64_t num_rows() const { return features_.num_rows(); }
  [[nodiscard]] const Matrix& features() const { return features_; }
  /// What the features stand for.
  [[nodiscard]] const SharedEncoding& encoding() const;
  [[nodiscard]] const Labels& labels() const { return labels_; }
  /// Empty if every row weighs 1.
  [[nodiscard]] std::span<const double> weights() const { return weights_; }
  [[nodiscard]] double weight(std::int64_t row) const {
    return weights_.empty() ? 1.0 : weights_[row];
  }
  /// What is added to each row's margin. Empty if that is 0 for all.
  [[nodiscard]] std::span<const double> offsets() const { return offsets_; }
  [[nodiscard]] double offset(std::int64_t row) const {
    return offsets_.empty() ? 0.0 : offsets_[row];
  }
  [[nodiscard]] double total_weight() const { return total_weight_; }
  [[nodiscard]] const Origin& origin() const { return origin_; }

  /// A copy that has these rows, in this order. Messages still name their original places.
  [[nodiscard]] Dataset SelectRows(std::span<const std::int64_t> rows,
                                   bool with_features = true) const;

  /// Throws DataError unless each row has a label.
  void RequireLabels() const;
  /// Throws DataError unless there are rows, each has a label, and some have weight.
  void RequireLabelledRows() const;

 private:
  Matrix features_;
  Labels labels_;
  std::vector<double> weights_;
  Origin origin_;
  std::vector<double> offsets_;
  double total_weight_;
};

/// What `sparsel1 inspect` shows.
struct Description {
  static constexpr std::size_t kMaxListedClasses = 20;

  std::int64_t num_rows = 0;
  std::int64_t num_nonzeros = 0;
  std::int64_t num_features = 0;  ///< Those that are non-zero somewhere.
  std::int64_t num_empty_rows = 0;
  std::int64_t num_unlabelled_rows = 0;
  double total_weight = 0;
  /// The ranges are 0 to 0 where there are no non-zeros.
  FeatureId first_feature = 0;
  FeatureId last_feature = 0;
  double min_value = 0;
  double max_value = 0;
  std::optional<std::vector<LabelClass>> classes;  ///< Unless there are too many to list.
};

Description Describe(const Dataset& data);

}  // namespace sparsel1
