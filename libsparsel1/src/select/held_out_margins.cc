#include "select/held_out_margins.h"

#include "data/row_matrix.h"
#include "simd/kernels.h"

namespace sparsel1 {
namespace {

constexpr std::int64_t kMaxWidth = 16;

// Up to kMaxWidth linear functions side by side, on the columns that any of them uses.
class SkinnyWeights {
 public:
  SkinnyWeights(const RowMatrix& matrix, std::span<const Output* const> outputs)
      : width((std::ssize(outputs) + 3) / 4 * 4),
        matrix_(matrix),
        places_(matrix.num_columns),
        weights_(width) {
    for (std::int64_t k = 0; k < std::ssize(outputs); ++k) {
      for (const auto [feature, weight] : outputs[k]->coefficients) {
        Index& place = places_[matrix.ColumnOf(feature).value()];
        if (place == 0) {
          place = static_cast<Index>(std::ssize(weights_) / width);
          weights_.resize(weights_.size() + width);
        }
        weights_[place * width + k] = weight;
      }
    }
  }

  // Writes `width` products for each row.
  void Multiply(std::span<const std::int64_t> rows, double* products) {
    ends_.assign(1, 0);
    for (const std::int64_t row : rows) {
      std::int64_t size = ends_.back();
      columns_.resize(std::max(std::ssize(columns_), size + matrix_.RowLength(row)));
      values_.resize(columns_.size());
      matrix_.VisitValues([&](auto value) {
        const std::int64_t end = matrix_.offsets[row + 1];
        for (std::int64_t k = matrix_.offsets[row]; k < end; ++k) {
          const Index place = columns_[size] = places_[matrix_.columns[k]];
          values_[size] = value[k];
          size += static_cast<int>(place != 0);
        }
      });
      ends_.push_back(size);
    }
    FastestKernels().multiply_skinny(
        {std::ssize(rows), width, ends_.data(), columns_.data(), values_.data()}, weights_.data(),
        products);
  }

  const std::int64_t width;

 private:
  const RowMatrix& matrix_;
  Buffer<Index> places_;  // 0 for a column that is not used.
  std::vector<double> weights_;
  std::vector<std::int64_t> ends_;
  std::vector<Index> columns_;
  std::vector<double> values_;
};

}  // namespace

std::vector<std::vector<double>> HeldOutMargins(const RowMatrix& matrix,
                                                std::span<const Model> models,
                                                std::span<const std::int64_t> rows,
                                                std::span<const double> offsets) {
  constexpr std::int64_t kBlockRows = 64;
  std::vector<const Output*> outputs;
  std::vector<std::vector<double>> margins;
  for (const Model& model : models) {
    for (const Output& output : model.outputs()) outputs.push_back(&output);
    margins.emplace_back(rows.size() * model.outputs().size());
  }
  std::vector<double> products(kBlockRows * kMaxWidth);
  ForEachBlock({0, std::ssize(outputs)}, kMaxWidth, [&](Range group) {
    const std::size_t per_model = models[0].outputs().size();
    SkinnyWeights weights(matrix, std::span(outputs).subspan(group.begin, group.size()));
    ForEachBlock({0, std::ssize(rows)}, kBlockRows, [&](Range block) {
      weights.Multiply(rows.subspan(block.begin, block.size()), products.data());
      for (std::int64_t k = group.begin; k < group.end; ++k) {
        double* own = margins[k / per_model].data() + k % per_model;
        for (std::int64_t i = block.begin; i < block.end; ++i) {
          own[i * per_model] = products[(i - block.begin) * weights.width + k - group.begin] +
                               outputs[k]->intercept + (offsets.empty() ? 0 : offsets[i]);
        }
      }
    });
  });
  return margins;
}

}  // namespace sparsel1
