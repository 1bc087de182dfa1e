#pragma once

#include "objective/pass_source.h"

namespace sparsel1 {

// Rows in this process's memory. A pass is the matrix times a skinny matrix of weights.
class LocalPasses final : public PassSource {
 public:
  LocalPasses(Matrix matrix, bool has_intercept, ThreadTeam& team)
      : PassSource(has_intercept), matrix_(std::move(matrix)), team_(team) {}

  [[nodiscard]] Index num_coordinates() const override {
    return first_feature() + matrix_.storage().num_columns;
  }
  [[nodiscard]] double Work(const std::vector<Index>* coordinates) const override;
  [[nodiscard]] std::function<double(double)> LossAlong(const RowLoss& loss, const Vector& start,
                                                        const Vector& direction) const override;
  void Narrow(std::span<const Index> columns) override;
  std::vector<LossSums> Answer(std::span<const Question> questions, bool on_all_columns) override;

 private:
  Matrix matrix_;
  RowMatrix narrow_;
  ThreadTeam& team_;
};

}  // namespace sparsel1
