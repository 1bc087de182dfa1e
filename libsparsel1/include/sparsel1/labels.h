#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sparsel1/loss.h"

namespace sparsel1 {

/// One distinct label and where it occurs.
struct LabelClass {
  std::string name;
  double value = 0;  ///< What Labels::values() holds for its rows.
  std::int64_t num_rows = 0;
  std::int64_t first_row = 0;
};

/// What each row should predict: all numbers, or else words.
///
/// `1`, `+1` and `1.0` are one label, and so are words that differ only in letter case.
class Labels {
 public:
  Labels() = default;
  /// NaN marks a row without a label.
  explicit Labels(std::vector<double> numbers) : values_(std::move(numbers)) {}
  /// `codes` are positions in `names`, which are distinct and in sort order.
  Labels(std::vector<double> codes, std::vector<std::string> names)
      : values_(std::move(codes)), names_(std::move(names)) {}

  static Labels FromText(std::span<const std::string> labels);

  /// The numbers, or each word's rank. A greater label has a greater value.
  [[nodiscard]] std::span<const double> values() const { return values_; }
  [[nodiscard]] bool are_numbers() const { return names_.empty(); }
  [[nodiscard]] std::span<const std::string> words() const { return names_; }
  [[nodiscard]] Labels WithValues(std::vector<double> values) const {
    return {std::move(values), names_};
  }
  [[nodiscard]] std::string Name(double value) const;
  /// The value that rows with this label have, if they can have it at all.
  [[nodiscard]] std::optional<double> Find(std::string_view label) const;
  /// The distinct labels in sort order. Counting stops at the row that brings them to `limit`.
  [[nodiscard]] std::vector<LabelClass> Classes(std::size_t limit) const;

 private:
  std::vector<double> values_;
  std::vector<std::string> names_;
};

/// Squared for numbers with a fraction or with more than ten values, and otherwise logistic.
Loss LikelyLoss(const Labels& labels);

}  // namespace sparsel1
