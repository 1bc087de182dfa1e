#include "batch/newton/margins.h"

#include <array>
#include <numeric>

namespace sparsel1 {
namespace {

constexpr std::int64_t kLossWorkPerRow = 6;

// Above zero, so that EndSweep can divide by it, and far from the slow subnormal numbers.
template <class Real>
constexpr double kLeastCurvature = std::is_same_v<Real, float> ? 1e-20 : 1e-250;

}  // namespace

template <class Real>
Margins<Real>::Margins(const ColumnStore<Real>& columns, const RowLoss& loss, ThreadTeam& team)
    : columns_(columns),
      loss_(loss),
      team_(team),
      accepted_(columns.num_rows()),
      step_(columns.num_rows()),
      states_(columns.num_rows()) {}

template <class Real>
template <class Task>
double Margins<Real>::ForEachTile(std::int64_t work, Task task) {
  work_ += static_cast<double>(work);
  const int num_parts = std::min(team_.PartsFor(work), columns_.num_tiles());
  std::vector<double> results(columns_.num_tiles());
  team_.Run(num_parts, [&](int part) {
    const Range tiles = EvenShare(columns_.num_tiles(), part, num_parts);
    for (auto tile = static_cast<int>(tiles.begin); tile < tiles.end; ++tile) {
      results[tile] = task(part, tile);
    }
  });
  return std::accumulate(results.begin(), results.end(), 0.0) /
         static_cast<double>(columns_.num_rows());
}

template <class Real>
double Margins<Real>::Evaluate(Range rows, bool renew_states) {
  std::array<double, RowLoss::kBlockRows> margins;     // NOLINT(*-member-init): written first.
  std::array<double, RowLoss::kBlockRows> slopes;      // NOLINT(*-member-init)
  std::array<double, RowLoss::kBlockRows> curvatures;  // NOLINT(*-member-init)
  const bool is_exponential = loss_.kind() == Loss::kLogistic || loss_.kind() == Loss::kPoisson;
  const double floor = is_exponential ? curvature_floor_ : 0;
  double sum = 0;
  ForEachBlock(rows, RowLoss::kBlockRows, [&](Range block) {
    const double* accepted = accepted_.data() + block.begin;
    const Real* step = step_.data() + block.begin;
    for (std::int64_t i = 0; i < block.size(); ++i) margins[i] = accepted[i] + step[i];
    sum +=
        loss_.Sum(block, margins.data(), renew_states ? slopes.data() : nullptr, curvatures.data());
    if (!renew_states) return;
    RowState<Real>* states = states_.data() + block.begin;
    for (std::int64_t i = 0; i < block.size(); ++i) {
      // Adding and removing a larger number rounds the tiniest slopes to zero.
      constexpr double kLarger = 1e8 * kLeastCurvature<Real>;
      states[i].slope = static_cast<Real>((slopes[i] + kLarger) - kLarger);
      states[i].curvature = static_cast<Real>(std::max(curvatures[i], floor * std::abs(slopes[i])) +
                                              kLeastCurvature<Real>);
    }
  });
  return sum;
}

template <class Real>
double Margins<Real>::Reset(const Vector& weights) {
  // The intercept may be far larger than the step could hold exactly.
  const Index first_feature = columns_.first_feature();
  loss_at_rest_.reset();
  std::ranges::fill(accepted_, first_feature > 0 ? weights[0] : 0);
  std::ranges::fill(step_, 0);
  std::vector<WeightChange> changes;
  for (Index j = first_feature; j < weights.size(); ++j) {
    if (weights[j] != 0) changes.push_back({j, weights[j]});
  }
  const double loss = Move(changes);
  Accept(0);
  loss_at_rest_ = loss;
  return loss;
}

template <class Real>
void Margins<Real>::Accept(double momentum) {
  if (loss_at_rest_) return;
  ForEachTile(columns_.num_rows(), [&](int /*part*/, int tile) {
    const Range rows = columns_.Tile(tile);
    double* accepted = accepted_.data();
    Real* step = step_.data();
    const auto factor = static_cast<Real>(momentum);
    for (std::int64_t row = rows.begin; row < rows.end; ++row) {
      accepted[row] += step[row];
      step[row] *= factor;
    }
    return 0.0;
  });
}

template <class Real>
double Margins<Real>::ScaleStep(double factor) {
  return ForEachTile(kLossWorkPerRow * columns_.num_rows(), [&](int /*part*/, int tile) {
    const Range rows = columns_.Tile(tile);
    for (Real& step : std::span(step_).subspan(rows.begin, rows.size())) {
      step = factor == 0 ? 0 : step * static_cast<Real>(factor);  // The step may be infinite.
    }
    return Evaluate(rows, false);
  });
}

template <class Real>
double Margins<Real>::Move(std::span<const WeightChange> changes, std::span<const Index> wanted,
                           Vector* gradient) {
  if (!changes.empty()) loss_at_rest_.reset();
  std::int64_t work = kLossWorkPerRow * columns_.num_rows();
  for (const WeightChange& change : changes) work += columns_[change.coordinate].size;
  for (const Index j : wanted) work += columns_[j].size;
  while (!changes.empty() && changes.back().coordinate >= columns_.num_tiled()) {
    AddToMargins(columns_[changes.back().coordinate], changes.back().change, step_.data());
    changes = changes.first(changes.size() - 1);
  }
  Eigen::MatrixXd gradients = Eigen::MatrixXd::Zero(std::ssize(wanted), team_.PartsFor(work));
  const double loss = ForEachTile(work, [&](int part, int tile) {
    for (const auto [j, change] : changes) {
      AddToMargins(columns_.InTile(j, tile), change, step_.data());
    }
    const double sum = loss_at_rest_ ? 0 : Evaluate(columns_.Tile(tile), true);
    for (Eigen::Index k = 0; k < gradients.rows(); ++k) {
      gradients(k, part) += SumColumn(columns_.InTile(wanted[k], tile), states_.data()).gradient;
    }
    return sum;
  });
  if (gradient != nullptr) {
    *gradient = gradients.rowwise().sum() / static_cast<double>(columns_.num_rows());
  }
  return loss_at_rest_.value_or(loss);
}

template <class Real>
LossSums Margins<Real>::SumAllColumns(bool with_coupling,
                                      const std::function<double(Index)>& negligible) {
  constexpr std::int64_t kWorkPerColumn = 20;
  const ColumnSketch none;
  const ColumnSketch& sketch = negligible ? columns_.Sketch(team_) : none;
  const Index num_tiled = sketch.size() > 0 ? columns_.first_feature() : columns_.num_tiled();
  LossSums all;
  all.gradient.resize(columns_.size());
  all.curvature.resize(columns_.size());
  all.coupling.resize(with_coupling ? columns_.size() : 0);
  const double scale = 1 / static_cast<double>(columns_.num_rows());
  const auto store = [&](Index j, const ColumnSums& sums) {
    all.gradient[j] = scale * sums.gradient;
    all.curvature[j] = scale * sums.curvature;
    if (with_coupling) all.coupling[j] = scale * sums.coupling;
  };

  const std::int64_t work = columns_.num_entries() + kLossWorkPerRow * columns_.num_rows() +
                            kWorkPerColumn * columns_.size();
  const int num_parts = team_.PartsFor(work);
  std::vector<std::vector<ColumnSums>> tiled(num_parts, std::vector<ColumnSums>(num_tiled));
  all.loss = ForEachTile(work, [&](int part, int tile) {
    const double sum = Evaluate(columns_.Tile(tile), true);
    for (Index j = 0; j < num_tiled; ++j) {
      tiled[part][j] += SumColumn(columns_.InTile(j, tile), states_.data());
    }
    return sum;
  });
  for (Index j = 0; j < num_tiled; ++j) {
    for (int part = 1; part < num_parts; ++part) tiled[0][j] += tiled[part][j];
    store(j, tiled[0][j]);
  }
  const auto states = Eigen::Matrix<Real, 2, Eigen::Dynamic>::Map(
      &states_.data()->slope, 2, sketch.size() > 0 ? columns_.num_rows() : 0);
  const double norm = states.row(0).stableNorm();
  const Eigen::VectorXf slopes = (states.row(0) / static_cast<Real>(norm)).template cast<float>();
  const double mean_curvature = scale * states.row(1).sum();
  const auto sum_column = [&](Index j) -> ColumnSums {
    const double limit = norm > 0 && columns_.WholePosition(j) < sketch.size() ? negligible(j) : 0;
    if (limit > 0) {
      const auto [estimate, error, squares] =
          sketch.Multiply(static_cast<Index>(columns_.WholePosition(j)), slopes.data());
      if (scale * norm * (std::abs(estimate) + error) < limit)
        return {norm * estimate, 0, mean_curvature * squares};
    }
    return SumColumn(columns_[j], states_.data());
  };
  team_.Interleave({num_tiled, columns_.size()}, work, [&](Range run) {
    for (auto j = static_cast<Index>(run.begin); j < run.end; ++j) {
      store(j, sum_column(j));
    }
  });
  return all;
}

template <class Real>
double Margins<Real>::SteepestSlope() const {
  const auto states =
      Eigen::Array<Real, 2, Eigen::Dynamic>::Map(&states_.data()->slope, 2, columns_.num_rows());
  const std::span<const double> weights = loss_.weights();
  if (weights.empty()) return states.row(0).abs().maxCoeff();
  const auto divisors = Eigen::ArrayXd::Map(weights.data(), std::ssize(weights))
                            .max(std::numeric_limits<double>::min());
  return (states.row(0).transpose().abs().template cast<double>() / divisors).maxCoeff();
}

template <class Real>
void Margins<Real>::BeginSweep() {
  loss_at_rest_.reset();
  ForEachTile(columns_.num_rows(), [&](int /*part*/, int tile) {
    AddSlopeRatios(columns_.Tile(tile), -1, 0);
    return 0.0;
  });
}

template <class Real>
double Margins<Real>::EndSweep(double shift) {
  return ForEachTile(kLossWorkPerRow * columns_.num_rows(), [&](int /*part*/, int tile) {
    AddSlopeRatios(columns_.Tile(tile), 1, static_cast<Real>(shift));
    return Evaluate(columns_.Tile(tile), false);
  });
}

// step += sign · slope / curvature + shift
template <class Real>
void Margins<Real>::AddSlopeRatios(Range rows, Real sign, Real shift) {
  const RowState<Real>* states = states_.data();
  Real* step = step_.data();
  for (std::int64_t row = rows.begin; row < rows.end; ++row) {
    step[row] += sign * states[row].slope / states[row].curvature + shift;
  }
}

template class Margins<float>;
template class Margins<double>;

}  // namespace sparsel1
