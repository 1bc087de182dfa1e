#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "sparsel1/dataset.h"
#include "sparsel1/model.h"

namespace sparsel1::testing {

// Eight rows whose optimum is known: at C = 2, w = 2 ln(5/3) and b = ln 0.6.
inline constexpr const char* kFixtureT = "1 1:1\n1 1:1\n1 1:1\n0 1:1\n1\n0\n0\n0\n";
inline constexpr double kWeightOfT = 1.0216512475319814;
inline constexpr double kInterceptOfT = -0.5108256237659907;

Dataset Parse(const std::string& libsvm);
// The bundled training rows, whose columns differ in scale by five orders of magnitude.
Dataset Spambase();

// Rows in the plainest form, so that checks on them share no code with the library.
struct Problem {
  using Row = std::vector<std::pair<int, double>>;

  int num_features = 0;
  std::vector<Row> rows;
  std::vector<double> labels;
  std::vector<double> weights;  // May be empty.

  static Problem FromDataset(const Dataset& data);
  [[nodiscard]] Dataset ToDataset() const;
  [[nodiscard]] std::string ToLibsvm() const;
};

struct Shape {
  int num_rows = 300;
  int num_features = 40;
  int row_length = 8;
  int num_true_features = 10;  // The first ones, with weights of ±signal.
  double signal = 2;
  bool binary = false;
  bool skewed = false;  // Feature frequencies fall like 1/j.
  bool weighted = false;
  std::uint32_t seed = 1;
};

// Labels are ±1, drawn from a logistic model.
Problem RandomProblem(const Shape& shape);
// One-hot fields of which each determines the next, so that the columns are exactly collinear.
Problem NestedFields(int num_rows, std::uint32_t seed);

// What the model's own options and λ make of it, by the textbook formulas.
struct Audit {
  double objective = 0;
  double worst_violation = 0;  // The largest minimum-norm subgradient, as a share of λ.
};
Audit AuditModel(const Problem& problem, const Model& model);

}  // namespace sparsel1::testing
