#include "online/stabilized/scaled_rows.h"

#include <algorithm>

namespace sparsel1 {
namespace {

struct ColumnTally {
  double least;
  double greatest;
  double sum;
  Index count;
};

// Calls task(column, value) for the row's non-zeros, unless its weight is 0.
template <class Task>
void ForEachNonzero(const Dataset& data, std::int64_t row, Task task) {
  const RowMatrix& matrix = data.features().storage();
  if (data.weight(row) == 0) return;
  matrix.VisitValues([&](auto value) {
    for (std::int64_t k = matrix.offsets[row]; k < matrix.offsets[row + 1]; ++k)
      task(matrix.columns[k], value[k]);
  });
}

}  // namespace

ScaledRows::ScaledRows(const Dataset& data, std::int64_t min_rows, bool centered) {
  Buffer<ColumnTally> tallies(data.features().storage().num_columns);
  Index num_used_rows = 0;
  for (std::int64_t row = 0; row < data.num_rows(); ++row) {
    num_used_rows += data.weight(row) > 0 ? 1 : 0;
    ForEachNonzero(data, row, [&](Index column, double value) {
      ColumnTally& tally = tallies[column];
      tally.least = tally.count == 0 ? value : std::min(tally.least, value);
      tally.greatest = tally.count == 0 ? value : std::max(tally.greatest, value);
      tally.sum += value;
      ++tally.count;
    });
  }

  std::vector<Index> columns;
  for (Index column = 0; column < tallies.size(); ++column) {
    const ColumnTally& tally = tallies[column];
    const bool is_constant = tally.count == num_used_rows && tally.least == tally.greatest;
    if (tally.count >= min_rows && !(centered && is_constant)) columns.push_back(column);
  }
  std::ranges::stable_sort(columns, std::greater(),
                           [&](Index column) { return tallies[column].count; });
  std::vector<Entry> centered_zeros;
  for (const Index column : columns) {
    const ColumnTally& tally = tallies[column];
    const bool is_whole = centered && tally.count > num_used_rows / 2;
    const double center = is_whole ? tally.sum / num_used_rows : 0;
    const double reach = std::max({tally.greatest - center, center - tally.least,
                                   tally.count < num_used_rows ? std::abs(center) : 0, 1e-300});
    if (is_whole) centered_zeros.push_back({num_features(), static_cast<float>(-center / reach)});
    sources_.push_back({column, center, 1 / reach, 1e-30});
  }

  const Buffer<Index> positions = PositionsPlusOne(columns, static_cast<Index>(tallies.size()));
  for (std::int64_t row = 0; row < data.num_rows(); ++row) {
    const std::int64_t begin = entries_.size();
    if (data.weight(row) > 0)
      std::ranges::copy(centered_zeros, entries_.Extend(std::ssize(centered_zeros)));
    ForEachNonzero(data, row, [&](Index column, double value) {
      const Index feature = positions[column] - 1;
      if (feature < 0) return;
      const Source& source = sources_[feature];
      Entry& entry =
          feature < std::ssize(centered_zeros) ? entries_[begin + feature] : *entries_.Extend(1);
      entry = {feature, static_cast<float>((value - source.center) * source.factor)};
    });
    *offsets_.Extend(1) = entries_.size();
    const double share = data.weight(row) / data.total_weight();
    for (const auto [feature, value] : (*this)[row])
      sources_[feature].mean_square += share * value * value;
  }
}

void ScaledRows::Keep(std::span<const Index> kept) {
  const Buffer<Index> positions = PositionsPlusOne(kept, num_features());
  std::int64_t in = 0;
  std::int64_t out = 0;
  for (std::int64_t row = 0; row < num_rows(); ++row) {
    for (const std::int64_t end = offsets_[row + 1]; in < end; ++in) {
      const Index position = positions[entries_[in].feature];
      entries_[out] = {position - 1, entries_[in].value};
      out += position != 0 ? 1 : 0;
    }
    offsets_[row + 1] = out;
  }
  KeepOnly(kept, sources_);
}

}  // namespace sparsel1
