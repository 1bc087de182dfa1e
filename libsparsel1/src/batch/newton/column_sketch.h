#pragma once

#include <Eigen/Core>

#include "batch/newton/column.h"

namespace sparsel1 {

// Whole columns rounded to one byte a value. On dense data a survey is bound by memory, and this
// quarter of it proves for most columns that their gradient is too small to matter.
class ColumnSketch {
 public:
  struct Bound {
    double estimate;  // Of Σ slope·x.
    double error;     // At most, for slopes of norm 1.
    double squares;   // Σ x²
  };

  ColumnSketch() = default;
  // `values` holds the columns one after another.
  template <class Real>
  ColumnSketch(const Real* values, std::int64_t num_rows, Index num_columns, ThreadTeam& team)
      : num_rows_(num_rows), bytes_(num_rows * num_columns), scales_(num_columns) {
    team.Split(num_columns, bytes_.size(), [&](Range columns) {
      for (std::int64_t j = columns.begin; j < columns.end; ++j) Round(values + j * num_rows, j);
    });
  }

  [[nodiscard]] Index size() const { return static_cast<Index>(scales_.size()); }
  [[nodiscard]] Bound Multiply(Index column, const float* slopes) const {
    const Scale& scale = scales_[column];
    return {scale.unit *
                FastestKernels().dot_bytes(bytes_.data() + column * num_rows_, slopes, num_rows_),
            scale.error, scale.squares};
  }

 private:
  struct Scale {
    double unit;
    double error;
    double squares;
  };

  // By Cauchy and Schwarz the error is at most the norm of what rounding has removed, plus that of
  // summing in floats on eight or more lanes.
  template <class Real>
  void Round(const Real* column, std::int64_t j) {
    const Eigen::Map<const Eigen::Array<Real, Eigen::Dynamic, 1>> values(column, num_rows_);
    const Real unit = std::max(values.abs().maxCoeff() / 127, std::numeric_limits<Real>::min());
    const Eigen::Array<Real, Eigen::Dynamic, 1> steps = (values / unit).rint();
    std::transform(steps.begin(), steps.end(), bytes_.data() + j * num_rows_,
                   [](Real step) { return static_cast<std::int8_t>(step); });
    const double squares = values.square().sum();
    const double removed = std::sqrt((values - unit * steps).square().sum());
    scales_[j] = {unit,
                  1.01 * removed + 1e-8 * static_cast<double>(num_rows_ + 100) * std::sqrt(squares),
                  squares};
  }

  std::int64_t num_rows_ = 0;
  Buffer<std::int8_t> bytes_;
  Buffer<Scale> scales_;
};

}  // namespace sparsel1
