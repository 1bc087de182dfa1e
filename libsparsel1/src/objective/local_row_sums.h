#pragma once

#include "objective/row_loss.h"
#include "objective/row_sums.h"

namespace sparsel1 {

// Rows in this process's memory. The loss and the team must outlive it.
class LocalRowSums final : public RowSums {
 public:
  // A restriction with more than `max_copy` non-zeros makes no copy, and reads all columns.
  LocalRowSums(Matrix matrix, const RowLoss& loss, bool has_intercept, ThreadTeam& team,
               std::int64_t max_copy = std::numeric_limits<std::int64_t>::max());

  [[nodiscard]] Index num_coordinates() const override {
    return first_feature_ + rows().num_columns;
  }
  [[nodiscard]] double work_per_pass() const override;
  [[nodiscard]] LossSums Evaluate(const Vector& weights, Derivatives wanted) const override;
  [[nodiscard]] std::function<double(double)> LossAlong(const Vector& start,
                                                        const Vector& direction) const override;
  [[nodiscard]] std::unique_ptr<RowSums> Restrict(
      std::span<const Index> coordinates) const override;

 private:
  [[nodiscard]] const RowMatrix& rows() const { return matrix_.storage(); }
  void Margins(Range block, const Vector& weights, double* margins) const;

  Matrix matrix_;
  const RowLoss& loss_;
  Index first_feature_;
  ThreadTeam& team_;
  std::int64_t max_copy_;
};

}  // namespace sparsel1
