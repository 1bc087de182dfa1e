#include "support/problems.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <sstream>

#include "data/row_matrix.h"
#include "sparsel1/files.h"
#include "sparsel1/reader.h"
#include "sparsel1/text.h"

namespace sparsel1::testing {
namespace {

double Uniform(std::mt19937& random) { return (static_cast<double>(random()) + 0.5) * 0x1p-32; }

double DrawLabel(double margin, std::mt19937& random) {
  return Uniform(random) < 1 / (1 + std::exp(-margin)) ? 1 : -1;
}

}  // namespace

Dataset Parse(const std::string& libsvm) {
  std::istringstream input(libsvm);
  return ReadData(input, {.name = "t.svm"});
}

Dataset Spambase() {
  std::ifstream file = OpenForReading(SPARSEL1_SOURCE_DIR "/samples/data/spambase-train.svm");
  return ReadData(file);
}

Problem Problem::FromDataset(const Dataset& data) {
  const RowMatrix& matrix = data.features().storage();
  const double greatest = std::ranges::max(data.labels().values());
  Problem problem;
  problem.num_features = static_cast<int>(matrix.FeatureOf(matrix.num_columns - 1)) + 1;
  matrix.VisitValues([&](auto value) {
    for (std::int64_t i = 0; i < data.num_rows(); ++i) {
      Row& row = problem.rows.emplace_back();
      for (std::int64_t k = matrix.offsets[i]; k < matrix.offsets[i + 1]; ++k) {
        row.emplace_back(matrix.FeatureOf(matrix.columns[k]), value[k]);
      }
      problem.labels.push_back(data.labels().values()[i] == greatest ? 1 : -1);
    }
  });
  return problem;
}

Dataset Problem::ToDataset() const {
  std::vector<std::int64_t> offsets{0};
  std::vector<std::int32_t> features;
  std::vector<double> values;
  for (const Row& row : rows) {
    for (const auto& [feature, value] : row) {
      features.push_back(feature);
      values.push_back(value);
    }
    offsets.push_back(std::ssize(values));
  }
  return Dataset(Matrix::FromCsr(offsets, features, values), Labels(labels), weights);
}

std::string Problem::ToLibsvm() const {
  std::string text;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    text += FormatNumber(labels[i]);
    if (!weights.empty()) text += " cost:" + FormatNumber(weights[i]);
    for (const auto& [feature, value] : rows[i]) {
      text += " " + std::to_string(feature) + ":" + FormatNumber(value);
    }
    text += "\n";
  }
  return text;
}

Problem RandomProblem(const Shape& shape) {
  std::mt19937 random(shape.seed);
  Problem problem;
  problem.num_features = shape.num_features;
  for (int i = 0; i < shape.num_rows; ++i) {
    std::map<int, double> row;
    for (int k = 0; k < shape.row_length; ++k) {
      const double position = shape.skewed ? std::pow(shape.num_features + 1, Uniform(random)) - 1
                                           : shape.num_features * Uniform(random);
      row[static_cast<int>(position)] = shape.binary ? 1 : 3 * Uniform(random) - 1;
    }
    double margin = 0;
    for (const auto& [feature, value] : row) {
      if (feature < shape.num_true_features) margin += (feature % 2 == 0 ? 1 : -1) * value;
    }
    problem.rows.emplace_back(row.begin(), row.end());
    problem.labels.push_back(DrawLabel(shape.signal * margin - 0.3, random));
    if (shape.weighted) problem.weights.push_back(3 * Uniform(random));
  }
  return problem;
}

Problem NestedFields(int num_rows, std::uint32_t seed) {
  constexpr int kFields = 5;
  const int levels = num_rows / 4;
  std::mt19937 random(seed);
  Problem problem;
  problem.num_features = kFields * levels;
  std::vector<double> effects(problem.num_features);
  for (double& effect : effects) effect = 2 * Uniform(random) - 1;
  for (int i = 0; i < num_rows; ++i) {
    Problem::Row& row = problem.rows.emplace_back();
    double margin = 0;
    int level = static_cast<int>(std::pow(levels, Uniform(random)));
    for (int field = 0; field < kFields; ++field, level /= 6) {
      row.emplace_back(field * levels + level, 1);
      margin += effects[row.back().first];
    }
    problem.labels.push_back(DrawLabel(margin, random));
  }
  return problem;
}

Audit AuditModel(const Problem& problem, const Model& model) {
  std::vector<double> weights(problem.num_features);
  for (const auto [feature, weight] : model.coefficients()) weights.at(feature) = weight;
  std::vector<double> gradient(problem.num_features);
  double loss = 0;
  double intercept_gradient = 0;
  double total_weight = 0;
  for (std::size_t i = 0; i < problem.rows.size(); ++i) {
    double margin = model.intercept();
    for (const auto& [feature, value] : problem.rows[i]) margin += weights[feature] * value;
    const double row_weight = problem.weights.empty() ? 1 : problem.weights[i];
    const double agreement = problem.labels[i] * margin;
    const bool is_squared = model.scoring().loss == Loss::kSquared;
    const double residual = margin - problem.labels[i];
    const double slope =
        row_weight * (is_squared ? residual : -problem.labels[i] / (1 + std::exp(agreement)));
    loss += row_weight *
            (is_squared ? residual * residual / 2
                        : std::max(-agreement, 0.0) + std::log1p(std::exp(-std::abs(agreement))));
    for (const auto& [feature, value] : problem.rows[i]) gradient[feature] += slope * value;
    intercept_gradient += slope;
    total_weight += row_weight;
  }

  const double lambda = model.summary().lambda;
  const double l1 = lambda * model.options().Get<double>("l1-ratio");
  Audit audit{.objective = loss / total_weight};
  if (model.options().Get<bool>("intercept")) {
    audit.worst_violation = std::abs(intercept_gradient) / total_weight / lambda;
  }
  for (int j = 0; j < problem.num_features; ++j) {
    const double weight = weights[j];
    const double smooth = gradient[j] / total_weight + (lambda - l1) * weight;
    const double violation =
        weight == 0 ? std::abs(smooth) - l1 : std::abs(smooth + std::copysign(l1, weight));
    audit.objective += l1 * std::abs(weight) + (lambda - l1) / 2 * weight * weight;
    audit.worst_violation = std::max(audit.worst_violation, violation / lambda);
  }
  return audit;
}

}  // namespace sparsel1::testing
