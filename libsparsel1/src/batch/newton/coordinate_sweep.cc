#include "batch/newton/coordinate_sweep.h"

#include "batch/convergence.h"

namespace sparsel1 {

template <class Real>
void CoordinateSweep<Real>::SetCoordinates(std::vector<Index> coordinates) {
  constexpr std::int64_t kGroupEntries = 128;
  coordinates_ = std::move(coordinates);
  groups_.clear();
  const auto size = static_cast<Index>(coordinates_.size());
  const Index max_length = std::clamp(size / 1024, 1, 32);
  for (Index begin = 0, end = 0; begin < size; begin = end) {
    for (std::int64_t entries = 0;
         end < size && end - begin < max_length && entries < kGroupEntries; ++end) {
      entries += columns_[coordinates_[end]].size;
    }
    groups_.push_back({begin, end});
  }
}

template <class Real>
double CoordinateSweep<Real>::Run(Vector& weights, RowState<Real>* states) {
  constexpr std::int64_t kWorkPerColumn = 30;
  constexpr std::size_t kCachedBytes = 1 << 20;
  constexpr double kRounding = 100 * std::numeric_limits<Real>::epsilon();
  constexpr double kCaution = 1.3;  // Shorter steps leave less noise for the momentum to amplify.
  const auto num_rows = static_cast<double>(columns_.num_rows());
  const double scale = 1 / num_rows;
  const bool centered = penalty_.has_intercept();
  const double total_curvature = centered ? SumColumn(columns_[0], states).curvature : 0;
  const bool prefetch = columns_.num_rows() * sizeof(*states) > kCachedBytes;
  double shift = 0;
  std::int64_t work = 0;
  Shuffle(std::span(groups_), random_);
  for (std::size_t g = 0; g < groups_.size(); ++g) {
    if (g + 4 < groups_.size()) {
      __builtin_prefetch(&coordinates_[groups_[g + 4].begin]);
      const Index far = coordinates_[groups_[g + 3].begin];
      columns_.PrefetchExtent(far);
      __builtin_prefetch(&weights[far]);
      const Column<Real> near = columns_[coordinates_[groups_[g + 2].begin]];
      __builtin_prefetch(near.rows);
      __builtin_prefetch(near.rows + 16);
      __builtin_prefetch(near.values);
      for (Index k = groups_[g + 1].begin; prefetch && k < groups_[g + 1].end; ++k) {
        const Column<Real> next = columns_[coordinates_[k]];
        for (Index e = 0; next.rows != nullptr && e < std::min(next.size, 128); ++e) {
          __builtin_prefetch(states + next.rows[e]);
        }
      }
    }
    for (Index k = groups_[g].begin; k < groups_[g].end; ++k) {
      const Index j = coordinates_[k];
      const Column<Real> column = columns_[j];
      const ColumnSums sums = SumColumn(column, states);
      const double curvature =
          centered ? CenteredCurvature(sums.curvature, sums.coupling, total_curvature, kRounding)
                   : sums.curvature;
      const double best =
          penalty_[j].Minimize(weights[j], scale * (sums.gradient + shift * sums.coupling),
                               kCaution * scale * curvature + 1e-280);
      work += column.size + kWorkPerColumn;
      if (best == weights[j]) continue;
      const double change = best - std::exchange(weights[j], best);
      AddToSlopes(column, change, states);
      if (centered) shift -= change * sums.coupling / total_curvature;
      work += column.size;
    }
  }
  if (centered) weights[0] += shift;
  work_ += static_cast<double>(work);
  return shift;
}

template class CoordinateSweep<float>;
template class CoordinateSweep<double>;

}  // namespace sparsel1
