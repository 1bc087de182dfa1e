#include "batch/design.h"

#include <numeric>

#include "batch/newton/gram_engine.h"
#include "batch/newton/newton_engine.h"
#include "batch/point.h"

namespace sparsel1 {
namespace {

// Floats halve the Newton engine's memory traffic. Their rounding puts an error of about
// 2^−24 ‖x_j‖ into a summed gradient, which has to be small beside the penalty. If the values
// themselves are rounded, the error does not average out, and has to be within the tolerance.
double LeastL1ForFloats(const Task& task, const Candidates& candidates) {
  const RowMatrix& matrix = task.matrix();
  const double noise = 0x1p-24 * std::sqrt(matrix.max_magnitude * candidates.max_mass);
  const bool values_are_exact = !std::holds_alternative<Buffer<double>>(matrix.values);
  const bool in_range = matrix.max_magnitude > 1e-4 && matrix.max_magnitude < 1e8;
  if (task.tolerance() < 1e-5 || !in_range) return std::numeric_limits<double>::infinity();
  return noise / (values_are_exact ? 0.01 : std::min(task.tolerance(), 0.01));
}

// The weakest L1 penalty on a candidate, as a share of the usual one.
double WeakestShare(const Penalty& penalty, const Candidates& candidates) {
  if (penalty.uniform() || penalty.usual().l1 == 0) return 1;
  double weakest = std::numeric_limits<double>::max();
  for (const Index column : candidates.columns)
    weakest = std::min(weakest, penalty[penalty.first_feature() + column].l1);
  return weakest / penalty.usual().l1;
}

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace

Design::Design(const Task& task, const RowLoss& loss, const Penalty& penalty, Scope scope,
               ThreadTeam& team)
    : task_(task), first_feature_(penalty.first_feature()) {
  const RowMatrix& matrix = task.matrix();
  if (task.options().Get<std::string>("solver") == "lbfgs-star" || task.is_remote()) {
    sources_.resize(first_feature_ + matrix.num_columns);
    std::ranges::iota(sources_, 0);
    return;
  }
  const bool is_logistic = loss.kind() == Loss::kLogistic;
  // A dense matrix has no rare features to drop, and only floats would gain from a scope.
  const bool is_dense = matrix.num_nonzeros() > matrix.num_rows() * matrix.num_columns / 4;
  const bool fits_gram =
      loss.kind() == Loss::kSquared && matrix.num_columns < GramEngine::kMaxColumns;
  const double l1 = fits_gram ? 0 : penalty.usual().l1 * scope.least_lambda;
  const double summed_l1 =
      l1 * scope.least_weight_share * static_cast<double>(matrix.num_rows()) / scope.steepest_slope;
  Candidates candidates = Screen(matrix, loss, penalty, is_dense ? 0 : summed_l1,
                                 is_logistic && task.scoring().num_outputs() == 1, team);
  const bool slopes_fit_floats =
      is_logistic ||
      (loss.kind() != Loss::kPoisson && scope.steepest_slope > 1e-4 && scope.steepest_slope < 1e8);
  const double floats_limit = slopes_fit_floats ? LeastL1ForFloats(task, candidates)
                                                : std::numeric_limits<double>::infinity();
  const double weakest_l1 = summed_l1 * WeakestShare(penalty, candidates);
  const bool uses_floats = weakest_l1 > floats_limit;
  if (uses_floats && candidates.are_all_that_occur) scope.least_lambda *= floats_limit / weakest_l1;
  if (uses_floats || !candidates.are_all_that_occur) scope_ = scope;
  if (task.options().Get<std::string>("engine") == "quasi-newton" ||
      task.options().Get<bool>("low-memory") ||
      task.options().Find<std::string>("schedule") == "one-pass") {
    sources_.resize(first_feature_);
    for (const Index column : candidates.columns) sources_.push_back(first_feature_ + column);
    return;
  }
  if (uses_floats) {
    sources_ =
        columns_.emplace<ColumnStore<float>>(matrix, std::move(candidates), loss, penalty, team)
            .sources();
  } else {
    sources_ =
        columns_.emplace<ColumnStore<double>>(matrix, std::move(candidates), loss, penalty, team)
            .sources();
  }
}

std::unique_ptr<Engine> Design::MakeColumnEngine(const RowLoss& loss, const Penalty& penalty,
                                                 bool is_path, ThreadTeam& team) const {
  const auto* doubles = std::get_if<ColumnStore<double>>(&columns_);
  if (doubles != nullptr && loss.kind() == Loss::kSquared && GramEngine::Pays(*doubles, is_path)) {
    return std::make_unique<GramEngine>(*doubles, loss, penalty, team);
  }
  const auto seed = static_cast<std::uint32_t>(task_.options().Get<std::int64_t>("seed"));
  return std::visit(
      Overloaded{[](std::monostate) { return std::unique_ptr<Engine>(); },
                 [&]<class Real>(const ColumnStore<Real>& columns) -> std::unique_ptr<Engine> {
                   return std::make_unique<NewtonEngine<Real>>(columns, loss, penalty, seed,
                                                               is_path, team);
                 }},
      columns_);
}

Vector Design::WeightsOf(const Output& output) const {
  std::call_once(positions_made_, [&] {
    positions_ = PositionsPlusOne(sources_, first_feature_ + task_.matrix().num_columns);
  });
  Vector weights = Vector::Zero(std::ssize(sources_));
  if (first_feature_ > 0) weights[0] = output.intercept;
  for (const auto [feature, weight] : output.coefficients) {
    const std::optional<Index> column = task_.matrix().ColumnOf(feature);
    if (column && positions_[first_feature_ + *column] > 0)
      weights[positions_[first_feature_ + *column] - 1] = weight;
  }
  return weights;
}

Output Design::ToOutput(const Vector& weights) const {
  Output output{.intercept = first_feature_ > 0 ? weights[0] : 0};
  for (Index j = first_feature_; j < weights.size(); ++j) {
    if (weights[j] != 0)
      output.coefficients.push_back(
          {task_.matrix().FeatureOf(sources_[j] - first_feature_), weights[j]});
  }
  return output;
}

Vector Design::Margins(const Vector& weights, ThreadTeam& team) const {
  const RowMatrix& matrix = task_.matrix();
  Vector margins(matrix.num_rows());
  const auto by_row = [&](std::monostate) {
    const Vector all = Scatter(weights, sources_, first_feature_ + matrix.num_columns);
    team.Split(matrix.num_rows(), matrix.num_nonzeros(), [&](Range rows) {
      matrix.Multiply(rows, all.data() + first_feature_, first_feature_ > 0 ? all[0] : 0,
                      margins.data() + rows.begin);
    });
  };
  const auto by_column = [&]<class Real>(const ColumnStore<Real>& columns) {
    margins.setConstant(columns.CenteringShift(weights));
    team.Split(matrix.num_rows(), columns.num_entries() / 4, [&](Range rows) {
      for (Index j = 0; j < weights.size(); ++j) {
        if (weights[j] == 0) continue;
        const Column<Real> column = columns[j];
        AddToMargins(column.Slice(column.CountBefore(rows.begin), column.CountBefore(rows.end)),
                     weights[j], margins.data());
      }
    });
  };
  std::visit(Overloaded{by_row, by_column}, columns_);
  return margins;
}

}  // namespace sparsel1
