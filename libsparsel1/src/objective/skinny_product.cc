#include "objective/skinny_product.h"

#include "simd/kernels.h"

namespace sparsel1 {

SkinnyProduct::SkinnyProduct(const RowMatrix& matrix, Index first_feature,
                             std::vector<const RowLoss*> losses)
    : matrix_(matrix),
      first_feature_(first_feature),
      losses_(std::move(losses)),
      width_((std::ssize(losses_) + 3) / 4 * 4),
      weights_(width_ * (first_feature + matrix.num_columns)) {}

void SkinnyProduct::SumRows(Range rows, Part& part) const {
  constexpr std::int64_t kBlockRows = 128;
  const Kernels& kernels = FastestKernels();
  const auto num_models = std::ssize(losses_);
  // A column for each row, and then for the losses a column for each model.
  Eigen::MatrixXd margins(width_, kBlockRows);
  Eigen::MatrixXd slopes = Eigen::MatrixXd::Zero(width_, kBlockRows);
  Eigen::MatrixXd curvatures = slopes;
  Eigen::Matrix<double, kBlockRows, 3> own;
  std::vector<double> values;
  const auto add = [&](const SkinnyBlock& block, const Eigen::MatrixXd& factors,
                       Buffer<double>& sums) {
    if (sums.size() == 0) return;
    kernels.add_skinny(block, factors.data(), sums.data() + first_feature_ * width_);
    if (first_feature_ > 0)
      Eigen::Map<Vector>(sums.data(), width_) += factors.leftCols(block.num_rows).rowwise().sum();
  };
  ForEachBlock(rows, kBlockRows, [&](Range range) {
    const std::int64_t first = matrix_.offsets[range.begin];
    const std::int64_t size = range.size();
    values.resize(matrix_.offsets[range.end] - first);
    matrix_.VisitValues([&](auto value) {
      for (std::int64_t k = 0; k < std::ssize(values); ++k) values[k] = value[first + k];
    });
    const SkinnyBlock block{size, width_, matrix_.offsets.data() + range.begin,
                            matrix_.columns.data() + first, values.data()};
    kernels.multiply_skinny(block, weights_.data() + first_feature_ * width_, margins.data());
    const bool wants_slopes = part.gradient.size() > 0;
    for (std::int64_t model = 0; model < num_models; ++model) {
      own.col(0).head(size) =
          margins.row(model).head(size).array() + (first_feature_ > 0 ? weights_[model] : 0);
      part.losses[model] +=
          losses_[model]->Sum(range, &own(0, 0), wants_slopes ? &own(0, 1) : nullptr, &own(0, 2));
      if (wants_slopes) slopes.row(model).head(size) = own.col(1).head(size);
      if (part.curvature.size() > 0) curvatures.row(model).head(size) = own.col(2).head(size);
    }
    add(block, slopes, part.gradient);
    add(block, curvatures, part.coupling);
    for (double& value : std::span(values).first(part.curvature.size() > 0 ? values.size() : 0))
      value *= value;
    add(block, curvatures, part.curvature);
  });
}

void SkinnyProduct::Evaluate(Derivatives wanted, ThreadTeam& team) {
  const bool wants_curvature = wanted == Derivatives::kGradientAndCurvature;
  parts_.resize(matrix_.PartsWithColumnArrays(team));
  team.Run(static_cast<int>(parts_.size()), [&](int number) {
    Part& part = parts_[number];
    part.losses.resize(losses_.size());
    part.gradient.Extend(wanted != Derivatives::kNone ? weights_.size() : 0);
    part.curvature.Extend(wants_curvature ? weights_.size() : 0);
    part.coupling.Extend(wants_curvature && first_feature_ > 0 ? weights_.size() : 0);
    SumRows(matrix_.RowShare(number, static_cast<int>(parts_.size())), part);
  });
}

LossSums SkinnyProduct::SumsOf(std::size_t model, std::span<const Index> coordinates,
                               Derivatives wanted) const {
  const double scale = 1 / static_cast<double>(matrix_.num_rows());
  const auto mean = [&](Buffer<double> Part::* member) {
    Vector means = Vector::Zero((parts_[0].*member).size() > 0 ? std::ssize(coordinates) : 0);
    for (const Part& part : parts_) {
      for (Eigen::Index k = 0; k < means.size(); ++k)
        means[k] += scale * (part.*member)[coordinates[k] * width_ + model];
    }
    return means;
  };
  LossSums sums;
  for (const Part& part : parts_) sums.loss += scale * part.losses[model];
  if (wanted != Derivatives::kNone) sums.gradient = mean(&Part::gradient);
  if (wanted == Derivatives::kGradientAndCurvature) {
    sums.curvature = mean(&Part::curvature);
    sums.coupling = mean(&Part::coupling);
  }
  return sums;
}

}  // namespace sparsel1
