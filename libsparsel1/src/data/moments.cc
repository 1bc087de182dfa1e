#include "data/moments.h"

#include <numeric>

namespace sparsel1 {

void Moments::operator+=(const Moments& other) {
  if (weight == 0) pivot = other.pivot;
  const double shift = other.pivot - pivot;
  squares += other.squares + shift * (2 * other.sum + shift * other.weight);
  sum += other.sum + shift * other.weight;
  weight += other.weight;
}

// The zeros are counted but never visited.
double Moments::Deviation(double total) const {
  if (weight == 0) return 0;
  const double mean = pivot + sum / weight;
  const double within = std::max(squares - sum * sum / weight, 0.0);
  return std::sqrt((within + mean * mean * weight * (std::max(total - weight, 0.0) / total)) /
                   total);
}

double AddMoments(const RowMatrix& matrix, Range rows, std::span<const double> weights,
                  Moments* moments) {
  constexpr std::int64_t kLookAhead = 24;
  const Index* columns = matrix.columns.data();
  const std::int64_t last = matrix.num_nonzeros() - 1;
  double total = 0;
  matrix.VisitValues([&](auto value) {
    for (std::int64_t row = rows.begin; row < rows.end; ++row) {
      const double weight = weights.empty() ? 1 : weights[row];
      total += weight;
      const std::int64_t end = weight > 0 ? matrix.offsets[row + 1] : 0;
      for (std::int64_t k = matrix.offsets[row]; k < end; ++k) {
        __builtin_prefetch(moments + columns[std::min(k + kLookAhead, last)]);
        Moments& column = moments[columns[k]];
        if (column.weight == 0) [[unlikely]]
          column.pivot = value[k];
        const double shifted = value[k] - column.pivot;
        column.weight += weight;
        column.sum += weight * shifted;
        column.squares += weight * shifted * shifted;
      }
    }
  });
  return total;
}

std::vector<double> StandardDeviations(const RowMatrix& matrix, std::span<const double> weights,
                                       ThreadTeam& team) {
  const int num_parts = matrix.PartsWithColumnArrays(team);
  std::vector<Buffer<Moments>> parts(num_parts);
  std::vector<double> totals(num_parts);
  team.Run(num_parts, [&](int part) {
    totals[part] = AddMoments(matrix, matrix.RowShare(part, num_parts), weights,
                              parts[part].Extend(matrix.num_columns));
  });
  const double total = std::accumulate(totals.begin(), totals.end(), 0.0);
  std::vector<double> deviations(matrix.num_columns);
  for (Index j = 0; j < matrix.num_columns; ++j) {
    Moments all{};
    for (const Buffer<Moments>& part : parts) all += part[j];
    deviations[j] = all.Deviation(total);
  }
  return deviations;
}

std::vector<Index> NumberColumns(const RowMatrix& matrix) {
  std::vector<Index> columns;
  if (KindOf(matrix.encoding) != Encoding::Kind::kTable) return columns;
  for (const NamedFeature& feature : matrix.encoding->features) {
    const std::optional<Index> column =
        feature.term.empty() ? matrix.ColumnOf(feature.id) : std::nullopt;
    if (column) columns.push_back(*column);
  }
  return columns;
}

}  // namespace sparsel1
