#pragma once

#include <cstdint>
#include <vector>

namespace sparsel1 {

// Consecutive rows and what a loss makes of them. Weights and offsets may be null, meaning 1 and 0.
struct LossBlock {
  std::int64_t size = 0;
  const double* margins = nullptr;
  const double* targets = nullptr;
  const double* weights = nullptr;
  double* slopes = nullptr;      // v ∂loss/∂z. If null, the curvatures are not written either.
  double* curvatures = nullptr;  // v ∂²loss/∂z²
  const double* offsets = nullptr;
  double only_weight = 0;               // If not 0, every weight is this or 0.
  const double* log_targets = nullptr;  // For the Poisson loss. They are 0 where the target is.
};

// The leading `size` rows and columns of a column-major matrix.
struct SquareView {
  double* data;
  std::int64_t size;
  std::int64_t stride;
};

// Consecutive sparse rows, for a product with `width` models: a multiple of 4, up to 16. The
// arrays of entries start at offsets[0].
struct SkinnyBlock {
  std::int64_t num_rows;
  std::int64_t width;
  const std::int64_t* offsets;
  const std::int32_t* columns;
  const double* values;
};

// Σ slope·x, Σ curvature·x and Σ curvature·x².
struct ColumnSums {
  double gradient = 0;
  double coupling = 0;
  double curvature = 0;

  void operator+=(const ColumnSums& other) {
    gradient += other.gradient;
    coupling += other.coupling;
    curvature += other.curvature;
  }
};

// The code that gains from wide vectors, compiled once for each instruction set.
struct Kernels {
  const char* name;
  // Returns Σ v log(1 + e^(−y z)) for targets y = ±1.
  double (*logistic_loss)(const LossBlock& block);
  // Returns Σ v (y − z)²/2.
  double (*squared_loss)(const LossBlock& block);
  // Returns Σ v (e^z − y − y (z − log y)).
  double (*poisson_loss)(const LossBlock& block);
  // out = log(e^a + e^b), which may be either of them.
  void (*log_sum)(const double* a, const double* b, double* out, std::int64_t size);
  // Over `size` consecutive rows, whose slopes and curvatures alternate in `states`.
  ColumnSums (*sum_floats)(const float* values, const float* states, std::int64_t size);
  ColumnSums (*sum_doubles)(const double* values, const double* states, std::int64_t size);
  float (*dot_bytes)(const std::int8_t* bytes, const float* factors, std::int64_t size);
  // margins = X weights, and sums += Xᵀ factors. Those have `width` numbers for each row or column.
  void (*multiply_skinny)(const SkinnyBlock& block, const double* weights, double* margins);
  void (*add_skinny)(const SkinnyBlock& block, const double* factors, double* sums);
  // Adds AᵀA to the upper triangle. A is column-major, with `num_rows` rows.
  void (*add_gram)(const double* panel, std::int64_t num_rows, SquareView gram);
  // x ← L⁻¹x and x ← L⁻ᵀx for the lower triangle L.
  void (*solve_lower)(SquareView lower, double* x);
  void (*solve_lower_transposed)(SquareView lower, double* x);
};

// Those that this processor can run, fastest first.
std::vector<const Kernels*> SupportedKernels();
const Kernels& FastestKernels();

}  // namespace sparsel1
