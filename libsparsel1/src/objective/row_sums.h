#pragma once

#include <Eigen/Core>
#include <functional>
#include <memory>
#include <span>

#include "data/row_matrix.h"

namespace sparsel1 {

using Vector = Eigen::VectorXd;

inline std::span<const double> SpanOf(const Vector& vector) {
  return {vector.data(), static_cast<std::size_t>(vector.size())};
}

// The vector of `size` entries that has `values` at `positions` and zeros elsewhere.
inline Vector Scatter(const Vector& values, const std::vector<Index>& positions, Index size) {
  Vector all = Vector::Zero(size);
  all(positions) = values;
  return all;
}

inline std::vector<Index> Select(const std::vector<Index>& all, std::span<const Index> positions) {
  std::vector<Index> some(positions.size());
  std::ranges::transform(positions, some.begin(), [&](Index k) { return all[k]; });
  return some;
}

enum class Derivatives { kNone, kGradient, kGradientAndCurvature };

// Weighted means over the rows, with one entry per coordinate.
struct LossSums {
  double loss = 0;
  Vector gradient{};
  Vector curvature{};  // The Hessian's diagonal.
  Vector coupling{};   // The Hessian's row for the intercept.

  [[nodiscard]] LossSums On(std::span<const Index> coordinates) const {
    const auto chosen = Eigen::VectorXi::Map(coordinates.data(), std::ssize(coordinates));
    const auto select = [&](const Vector& all) {
      return all.size() > 0 ? Vector(all(chosen)) : Vector();
    };
    return {loss, select(gradient), select(curvature), select(coupling)};
  }
};

// In visits to a non-zero.
inline double WorkPerPass(std::int64_t num_nonzeros, std::int64_t num_rows, std::int64_t size) {
  return static_cast<double>(2 * num_nonzeros + 8 * num_rows + size);
}

// All that the row-major solvers know about the data. Locally, threads split the rows; a cluster
// can answer the same questions, since each is a sum.
//
// Coordinates are the intercept, if there is one, and then the features.
class RowSums {
 public:
  RowSums() = default;
  RowSums(const RowSums&) = delete;
  RowSums& operator=(const RowSums&) = delete;
  virtual ~RowSums() = default;

  [[nodiscard]] virtual Index num_coordinates() const = 0;
  // The cost of one Evaluate, in visits to a non-zero.
  [[nodiscard]] virtual double work_per_pass() const = 0;

  [[nodiscard]] virtual LossSums Evaluate(const Vector& weights, Derivatives wanted) const = 0;
  // How many points cost about as much together as one alone, since reaching the rows is slow.
  [[nodiscard]] virtual int points_per_pass() const { return 1; }
  [[nodiscard]] virtual std::vector<LossSums> EvaluateEach(std::span<const Vector> points,
                                                           Derivatives wanted) const {
    std::vector<LossSums> each;
    for (const Vector& weights : points) each.push_back(Evaluate(weights, wanted));
    return each;
  }
  // step ↦ the loss at start + step · direction, if possible at no further pass.
  [[nodiscard]] virtual std::function<double(double)> LossAlong(const Vector& start,
                                                                const Vector& direction) const = 0;
  // The same rows on these coordinates alone, in this order. An intercept stays first.
  [[nodiscard]] virtual std::unique_ptr<RowSums> Restrict(
      std::span<const Index> coordinates) const = 0;
};

}  // namespace sparsel1
