#include "data/matrix_builder.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>

#include "data/value_form.h"
#include "sparsel1/error.h"
#include "support/hash.h"
#include "support/sort.h"

namespace sparsel1 {
namespace {

template <class Wider>
void Widen(RowMatrix& matrix, std::int64_t count) {
  Buffer<Wider> wider(count);
  matrix.VisitValues([&](auto value) {
    for (std::int64_t k = 0; k < count; ++k) wider[k] = static_cast<Wider>(value[k]);
  });
  matrix.values = std::move(wider);
}

void RequireCountable(std::int64_t count, const std::string& what) {
  if (count > kMaxIndex) {
    throw DataError("the data has more than " + std::to_string(kMaxIndex) + " " + what +
                    ", which is the limit");
  }
}

}  // namespace

void MatrixBuilder::Append(const RowBlock& block) {
  RequireCountable(num_rows() + block.num_rows(), "rows");
  const std::int64_t base = matrix_.columns.size();
  if (!block.entries().empty()) {
    AppendValues(block.entries());
    AppendFeatures(block.entries());
  }
  std::ranges::transform(block.row_ends(), matrix_.offsets.Extend(block.num_rows()),
                         [base](std::int64_t end) { return base + end; });
}

void MatrixBuilder::AppendValues(std::span<const Entry> entries) {
  const std::int64_t count = matrix_.columns.size();
  if (auto* constant = std::get_if<ConstantValues>(&matrix_.values)) {
    if (count == 0) constant->value = entries.front().value;
    const double value = constant->value;
    matrix_.max_magnitude = std::abs(value);
    if (std::ranges::all_of(entries, [=](const Entry& entry) { return entry.value == value; })) {
      return;
    }
    FitsFloat(value) ? Widen<float>(matrix_, count) : Widen<double>(matrix_, count);
  }
  if (std::holds_alternative<Buffer<float>>(matrix_.values) &&
      !std::ranges::all_of(entries, FitsFloat, &Entry::value)) {
    Widen<double>(matrix_, count);
  }
  const auto append = [&]<class Real>(Buffer<Real>& values) {
    Real* out = values.Extend(std::ssize(entries));
    double largest = matrix_.max_magnitude;
    for (const Entry& entry : entries) {
      *out++ = static_cast<Real>(entry.value);
      largest = std::max(largest, std::abs(entry.value));
    }
    matrix_.max_magnitude = largest;
  };
  auto* floats = std::get_if<Buffer<float>>(&matrix_.values);
  floats != nullptr ? append(*floats) : append(std::get<Buffer<double>>(matrix_.values));
}

void MatrixBuilder::AppendFeatures(std::span<const Entry> entries) {
  Index* out = matrix_.columns.Extend(std::ssize(entries));
  FeatureId last = last_feature_;
  for (const Entry& entry : entries) {
    *out++ = static_cast<Index>(entry.feature);
    last = std::max(last, entry.feature);
  }
  last_feature_ = last;
  if (last >> 32U == 0) return;
  feature_tops_.Extend(matrix_.columns.size() - feature_tops_.size());
  std::ranges::transform(entries, feature_tops_.end() - entries.size(), [](const Entry& entry) {
    return static_cast<std::uint32_t>(entry.feature >> 32U);
  });
}

// Numbers the features that occur, in order, so that memory does not follow the largest index.
void MatrixBuilder::RenumberColumns() {
  tsl::robin_map<FeatureId, Index, FeatureHash> arrival_of;
  for (std::int64_t k = 0; k < matrix_.columns.size(); ++k) {
    const FeatureId top = feature_tops_.size() > 0 ? feature_tops_[k] : 0;
    const FeatureId feature = top << 32U | static_cast<std::uint32_t>(matrix_.columns[k]);
    RequireCountable(std::ssize(arrival_of), "distinct features");
    matrix_.columns[k] =
        arrival_of.try_emplace(feature, static_cast<Index>(arrival_of.size())).first->second;
  }
  std::vector<std::pair<FeatureId, Index>> sorted(arrival_of.begin(), arrival_of.end());
  RadixSort(std::span(sorted), &std::pair<FeatureId, Index>::first);
  std::vector<Index> column_of(sorted.size());
  for (const auto& [feature, arrival] : sorted) {
    column_of[arrival] = matrix_.num_columns++;
    matrix_.features.push_back(feature);
  }
  for (Index& column : matrix_.columns) column = column_of[column];
}

// The same by way of a table over all indices, which is faster as long as that is affordable.
void MatrixBuilder::RenumberByTable() {
  Buffer<Index> column_of(static_cast<std::int64_t>(last_feature_) + 1);
  for (const Index feature : matrix_.columns) column_of[feature] = 1;
  for (Index feature = 0; feature < column_of.size(); ++feature) {
    if (std::exchange(column_of[feature], matrix_.num_columns) == 0) continue;
    matrix_.features.push_back(feature);
    ++matrix_.num_columns;
  }
  for (Index& column : matrix_.columns) column = column_of[column];
}

RowMatrix MatrixBuilder::Finish(std::int64_t num_features) && {
  constexpr std::int64_t kFreeColumns = 1 << 12;
  const std::int64_t affordable =
      std::min(kFreeColumns + num_features + matrix_.num_nonzeros() / 2, kMaxIndex);
  if (std::cmp_less(last_feature_, affordable)) {
    matrix_.num_columns = static_cast<Index>(last_feature_ + 1);
  } else if (std::cmp_less(last_feature_, std::min(8 * affordable, kMaxIndex))) {
    RenumberByTable();
  } else {
    RenumberColumns();
  }
  return std::move(matrix_);
}

}  // namespace sparsel1
