#include "objective/local_passes.h"

#include "objective/local_row_sums.h"
#include "objective/skinny_product.h"

namespace sparsel1 {

// A subset's columns are the frequent ones, and share their pass with those of other fits.
double LocalPasses::Work(const std::vector<Index>* coordinates) const {
  return WorkPerPass(matrix_.storage().num_nonzeros(), matrix_.num_rows(), num_coordinates()) /
         (coordinates != nullptr ? 2 : 1);
}

std::function<double(double)> LocalPasses::LossAlong(const RowLoss& loss, const Vector& start,
                                                     const Vector& direction) const {
  ThreadTeam alone(1);  // The team may be making a pass for other fits.
  return LocalRowSums(matrix_, loss, first_feature() > 0, alone).LossAlong(start, direction);
}

void LocalPasses::Narrow(std::span<const Index> columns) {
  narrow_ = {};
  narrow_ = matrix_.storage().SelectColumns(columns, team_);
}

std::vector<LossSums> LocalPasses::Answer(std::span<const Question> questions,
                                          bool on_all_columns) {
  std::vector<const RowLoss*> losses;
  Derivatives wanted = Derivatives::kNone;
  for (const Question& question : questions) {
    losses.push_back(question.loss);
    wanted = std::max(wanted, question.wanted);
  }
  SkinnyProduct product(on_all_columns ? matrix_.storage() : narrow_, first_feature(),
                        std::move(losses));
  for (std::size_t model = 0; model < questions.size(); ++model) {
    const Vector& weights = *questions[model].weights;
    for (Index k = 0; k < weights.size(); ++k) {
      if (weights[k] != 0) product.weight(questions[model].places[k], model) = weights[k];
    }
  }
  product.Evaluate(wanted, team_);
  std::vector<LossSums> sums(questions.size());
  const std::int64_t work = 8 * std::ssize(questions) * std::ssize(questions[0].places);
  team_.Split(std::ssize(questions), work, [&](Range models) {
    for (std::int64_t model = models.begin; model < models.end; ++model)
      sums[model] = product.SumsOf(model, questions[model].places, questions[model].wanted);
  });
  return sums;
}

}  // namespace sparsel1
