#include "objective/local_row_sums.h"

#include <atomic>

#include "objective/row_kernel.h"

namespace sparsel1 {
namespace {

// Some coordinates of other rows, which must outlive it. The rest are held at zero.
class Masked final : public RowSums {
 public:
  Masked(const RowSums& all, std::span<const Index> coordinates)
      : all_(all), coordinates_(coordinates.begin(), coordinates.end()) {}

  [[nodiscard]] Index num_coordinates() const override {
    return static_cast<Index>(coordinates_.size());
  }
  [[nodiscard]] double work_per_pass() const override { return all_.work_per_pass(); }
  [[nodiscard]] LossSums Evaluate(const Vector& weights, Derivatives wanted) const override {
    return all_.Evaluate(Widen(weights), wanted).On(coordinates_);
  }
  [[nodiscard]] std::function<double(double)> LossAlong(const Vector& start,
                                                        const Vector& direction) const override {
    return all_.LossAlong(Widen(start), Widen(direction));
  }
  [[nodiscard]] std::unique_ptr<RowSums> Restrict(std::span<const Index> fewer) const override {
    return all_.Restrict(Select(coordinates_, fewer));
  }

 private:
  [[nodiscard]] Vector Widen(const Vector& own) const {
    return Scatter(own, coordinates_, all_.num_coordinates());
  }

  const RowSums& all_;
  std::vector<Index> coordinates_;
};

}  // namespace

LocalRowSums::LocalRowSums(Matrix matrix, const RowLoss& loss, bool has_intercept, ThreadTeam& team,
                           std::int64_t max_copy)
    : matrix_(std::move(matrix)),
      loss_(loss),
      first_feature_(has_intercept ? 1 : 0),
      team_(team),
      max_copy_(max_copy) {}

double LocalRowSums::work_per_pass() const {
  return WorkPerPass(rows().num_nonzeros(), rows().num_rows(), num_coordinates());
}

void LocalRowSums::Margins(Range block, const Vector& weights, double* margins) const {
  rows().Multiply(block, weights.data() + first_feature_, first_feature_ > 0 ? weights[0] : 0,
                  margins);
}

LossSums LocalRowSums::Evaluate(const Vector& weights, Derivatives wanted) const {
  const int num_parts = wanted == Derivatives::kNone
                            ? team_.PartsFor(static_cast<std::int64_t>(work_per_pass()))
                            : rows().PartsWithColumnArrays(team_);
  std::vector<std::optional<RowKernel>> parts(num_parts);
  team_.Run(num_parts, [&](int part) {
    parts[part]
        .emplace(SpanOf(weights), first_feature_, wanted)
        .Add(rows(), rows().RowShare(part, num_parts), loss_,
             1 / static_cast<double>(rows().num_rows()));
  });
  double loss = parts[0]->loss();
  Buffer<double>& sums = parts[0]->sums();
  for (int part = 1; part < num_parts; ++part) {
    loss += parts[part]->loss();
    Vector::Map(sums.data(), sums.size()) += Vector::Map(parts[part]->sums().data(), sums.size());
    parts[part].reset();
  }
  return ToLossSums(loss, sums, RowKernel::Width(wanted, first_feature_));
}

std::function<double(double)> LocalRowSums::LossAlong(const Vector& start,
                                                      const Vector& direction) const {
  const std::int64_t num_rows = rows().num_rows();
  Vector base(num_rows);
  Vector slope(num_rows);
  team_.Split(num_rows, rows().num_nonzeros(), [&](Range share) {
    Margins(share, start, base.data() + share.begin);
    Margins(share, direction, slope.data() + share.begin);
  });
  return [&loss = loss_, num_rows, base = std::move(base), slope = std::move(slope)](double step) {
    const Vector margins = base + step * slope;
    return loss.Sum({0, num_rows}, margins.data()) / static_cast<double>(num_rows);
  };
}

std::unique_ptr<RowSums> LocalRowSums::Restrict(std::span<const Index> coordinates) const {
  std::vector<Index> columns;
  for (const Index coordinate : coordinates.subspan(first_feature_)) {
    columns.push_back(coordinate - first_feature_);
  }
  const Buffer<Index> positions = PositionsPlusOne(columns, rows().num_columns);
  if (max_copy_ < rows().num_nonzeros()) {
    std::atomic<std::int64_t> count = 0;
    const Index* column = rows().columns.data();
    team_.Split(rows().num_nonzeros(), rows().num_nonzeros(), [&](Range share) {
      count += std::count_if(column + share.begin, column + share.end,
                             [&](Index j) { return positions[j] != 0; });
    });
    if (count > max_copy_) return std::make_unique<Masked>(*this, coordinates);
  }
  return std::make_unique<LocalRowSums>(
      Matrix(rows().MoveColumns(positions, static_cast<Index>(columns.size()), team_)), loss_,
      first_feature_ > 0, team_);
}

}  // namespace sparsel1
