#include "online/stabilized/sgd_path.h"

#include "objective/penalty.h"
#include "objective/point_loss.h"

namespace sparsel1 {

SgdPath::SgdPath(const ScaledRows& rows, const RowLoss& targets, double intercept,
                 std::uint32_t seed)
    : votes(rows.num_features()),
      rows_(rows),
      targets_(targets),

      random_(seed),
      order_(RandomOrder<Index>(rows.num_rows(), random_)),
      intercept_(intercept),
      features_(rows.num_features()),
      weights_before_(rows.num_features()),
      touched_(rows.num_features() + 1) {}

void SgdPath::Step(Index row, const Burst& burst) {
  const std::span<const ScaledRows::Entry> entries = rows_[row];
  Feature* features = features_.data();
  const float* rates = burst.rates.data();
  float dot = 0;
  float reach = 0;
  for (const auto [feature, value] : entries) {
    dot += features[feature].weight * value;
    reach += rates[feature] * value * value;
  }
  const double weight = targets_.weight(row);
  const PointLoss loss =
      PointLoss::At(targets_.kind(), intercept_ + dot + targets_.offset(row), targets_.target(row));
  losses.Add(loss.value, weight);
  squared_slopes.Add(loss.slope * loss.slope, weight);
  const auto slope = static_cast<float>(
      weight * loss.DampedSlope(targets_.kind(), weight * (reach + burst.intercept_rate)));
  if (slope == 0) return;
  intercept_ -= burst.intercept_rate * slope;
  constexpr float kLeastInformation = 1e-20F;  // Marks a feature as touched.
  const auto row_weight = static_cast<float>(weight);
  Index* touched = touched_.data() + num_touched_;
  for (const auto [index, value] : entries) {
    Feature& feature = features[index];
    *touched = index;
    touched += feature.information == 0 ? 1 : 0;
    feature.weight -= rates[index] * slope * value;
    feature.information += row_weight * value * value + kLeastInformation;
  }
  num_touched_ = touched - touched_.data();
}

void SgdPath::Run(const Burst& burst) {
  for (std::int64_t taken = 0; taken < burst.num_rows; ++taken) {
    if (next_ == order_.size()) {
      Shuffle(std::span(order_), random_);
      next_ = 0;
    }
    if (next_ + 8 < order_.size()) {
      rows_.PrefetchOffset(order_[next_ + 8]);
      const ScaledRows::Entry* ahead = rows_[order_[next_ + 4]].data();
      __builtin_prefetch(ahead);
      __builtin_prefetch(ahead + 8);
    }
    Step(order_[next_++], burst);
  }
  for (const Index index : std::span(touched_).first(std::exchange(num_touched_, 0))) {
    Feature& feature = features_[index];
    const double unit = double{burst.units[index]} * std::exchange(feature.information, 0);
    mean_updates.push_back(
        static_cast<float>(std::abs(feature.weight - weights_before_[index]) / unit));
    feature.weight = static_cast<float>(SoftThreshold(feature.weight, burst.gravity * unit));
    weights_before_[index] = feature.weight;
    votes[index] += {1, feature.weight != 0 ? 1 : 0};
  }
}

void SgdPath::MoveTo(double intercept, const std::vector<float>& weights) {
  intercept_ = intercept;
  weights_before_ = weights;
  for (std::size_t j = 0; j < weights.size(); ++j) features_[j].weight = weights[j];
}

void SgdPath::Keep(std::span<const Index> kept) {
  KeepOnly(kept, features_);
  KeepOnly(kept, weights_before_);
  KeepOnly(kept, votes);
}

}  // namespace sparsel1
