#include "sparsel1/dataset.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "data/row_matrix.h"
#include "sparsel1/error.h"
#include "sparsel1/text.h"

namespace sparsel1 {

void Origin::NoteLine(std::int64_t row, std::int64_t line) {
  if (runs_.empty() || line - runs_.back().first_line != row - runs_.back().first_row) {
    runs_.push_back({row, line});
  }
}

Origin Origin::SelectRows(std::span<const std::int64_t> rows) const {
  Origin selected = *this;
  selected.source_rows_.clear();
  for (const std::int64_t row : rows)
    selected.source_rows_.push_back(source_rows_.empty() ? row : source_rows_[row]);
  return selected;
}

std::int64_t Origin::Line(std::int64_t row) const {
  if (!source_rows_.empty()) row = source_rows_[row];
  const auto next = std::ranges::upper_bound(runs_, row, {}, &Run::first_row);
  return next == runs_.begin() ? 0 : std::prev(next)->first_line + row - std::prev(next)->first_row;
}

std::string Origin::Locate(std::int64_t row) const {
  if (!runs_.empty()) return name_ + ":" + std::to_string(Line(row));
  return name_ + ", row " + std::to_string((source_rows_.empty() ? row : source_rows_[row]) + 1);
}

Dataset::Dataset(Matrix features, Labels labels, std::vector<double> weights, Origin origin,
                 std::vector<double> offsets)
    : features_(std::move(features)),
      labels_(std::move(labels)),
      weights_(std::move(weights)),
      origin_(std::move(origin)),
      offsets_(std::move(offsets)),
      total_weight_(weights_.empty() ? static_cast<double>(num_rows())
                                     : std::accumulate(weights_.begin(), weights_.end(), 0.0)) {
  const auto require_one_per_row = [&](std::span<const double> numbers, const std::string& what) {
    if (!numbers.empty() && std::ssize(numbers) != num_rows()) {
      throw DataError(origin_.name() + ": there are " + std::to_string(numbers.size()) + " " +
                      what + " for " + std::to_string(num_rows()) + " rows");
    }
  };
  require_one_per_row(labels_.values(), "labels");
  require_one_per_row(weights_, "weights");
  require_one_per_row(offsets_, "offsets");
  for (std::int64_t row = 0; row < std::ssize(offsets_); ++row) {
    if (!(std::abs(offsets_[row]) <= kMaxMagnitude))
      throw DataError(origin_.Locate(row) + ": the offset is not finite");
  }
  for (std::int64_t row = 0; row < std::ssize(labels_.values()); ++row) {
    if (std::isinf(labels_.values()[row])) {
      throw DataError(origin_.Locate(row) + ": the label is not finite");
    }
  }
  for (std::int64_t row = 0; row < std::ssize(weights_); ++row) {
    if (!(weights_[row] >= 0 && weights_[row] <= kMaxMagnitude)) {
      throw DataError(origin_.Locate(row) + ": a row's weight must be from 0 to " +
                      FormatNumber(kMaxMagnitude) + ", got " + FormatNumber(weights_[row]));
    }
  }
}

const SharedEncoding& Dataset::encoding() const { return features_.storage().encoding; }

Dataset Dataset::SelectRows(std::span<const std::int64_t> rows, bool with_features) const {
  for (const std::int64_t row : rows) {
    if (row < 0 || row >= num_rows())
      throw DataError(origin_.name() + " has no row index " + std::to_string(row));
  }
  const auto select = [&](std::span<const double> all) {
    std::vector<double> some(all.empty() ? 0 : rows.size());
    for (std::size_t k = 0; k < some.size(); ++k) some[k] = all[rows[k]];
    return some;
  };
  return Dataset(Matrix(with_features ? features_.storage().SelectRows(rows)
                                      : RowMatrix::Empty(std::ssize(rows))),
                 labels_.WithValues(select(labels_.values())), select(weights_),
                 origin_.SelectRows(rows), select(offsets_));
}

void Dataset::RequireLabels() const {
  const std::span<const double> labels = labels_.values();
  const auto missing = std::ranges::find_if(labels, [](double label) { return std::isnan(label); });
  if (missing - labels.begin() < num_rows()) {
    throw DataError(origin_.Locate(missing - labels.begin()) + ": the row has no label");
  }
}

void Dataset::RequireLabelledRows() const {
  if (num_rows() == 0) throw DataError(origin_.name() + ": there are no rows");
  RequireLabels();
  if (total_weight_ == 0) throw DataError(origin_.name() + ": every row has weight 0");
}

}  // namespace sparsel1
