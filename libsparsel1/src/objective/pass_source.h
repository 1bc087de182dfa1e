#pragma once

#include "objective/row_loss.h"
#include "objective/row_sums.h"

namespace sparsel1 {

// The rows behind SharedPasses, here or on a cluster. They come with all columns, and as one narrow
// copy.
class PassSource {
 public:
  struct Question {
    const RowLoss* loss;
    const Vector* weights;
    std::span<const Index> places;  // Each weight's coordinate in the copy that is asked.
    Derivatives wanted;
  };

  explicit PassSource(bool has_intercept) : first_feature_(has_intercept ? 1 : 0) {}
  PassSource(const PassSource&) = delete;
  PassSource& operator=(const PassSource&) = delete;
  virtual ~PassSource() = default;

  [[nodiscard]] Index first_feature() const { return first_feature_; }
  [[nodiscard]] virtual Index num_coordinates() const = 0;
  // As in RowSums, for these coordinates. Null stands for all.
  [[nodiscard]] virtual double Work(const std::vector<Index>* coordinates) const = 0;
  [[nodiscard]] virtual int PointsPerPass(double /*work*/) const { return 1; }
  // On all coordinates. Empty if it has no faster way than a pass for each step.
  [[nodiscard]] virtual std::function<double(double)> LossAlong(const RowLoss& /*loss*/,
                                                                const Vector& /*start*/,
                                                                const Vector& /*direction*/) const {
    return {};
  }

  // Replaces the narrow copy. The columns are ascending.
  virtual void Narrow(std::span<const Index> columns) = 0;
  virtual std::vector<LossSums> Answer(std::span<const Question> questions,
                                       bool on_all_columns) = 0;

 private:
  Index first_feature_;
};

}  // namespace sparsel1
