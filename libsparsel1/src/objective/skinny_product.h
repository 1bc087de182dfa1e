#pragma once

#include <span>

#include "objective/row_loss.h"
#include "objective/row_sums.h"

namespace sparsel1 {

// The row sums of several models in one pass. Their weights for a feature lie side by side, so one
// visit to memory and one vector operation serve them all.
class SkinnyProduct {
 public:
  // Coordinates are as in RowSums.
  SkinnyProduct(const RowMatrix& matrix, Index first_feature, std::vector<const RowLoss*> losses);

  // It is 0 until set.
  double& weight(std::int64_t coordinate, std::size_t model) {
    return weights_[coordinate * width_ + model];
  }
  void Evaluate(Derivatives wanted, ThreadTeam& team);

  // Afterwards, the means of one model, on these of its coordinates.
  [[nodiscard]] LossSums SumsOf(std::size_t model, std::span<const Index> coordinates,
                                Derivatives wanted) const;

 private:
  struct Part {
    std::vector<double> losses;
    Buffer<double> gradient;  // These are laid out as the weights.
    Buffer<double> curvature;
    Buffer<double> coupling;
  };

  void SumRows(Range rows, Part& part) const;

  const RowMatrix& matrix_;
  Index first_feature_;
  std::vector<const RowLoss*> losses_;
  std::int64_t width_;  // The models, rounded up to whole vectors.
  Buffer<double> weights_;
  std::vector<Part> parts_;
};

}  // namespace sparsel1
