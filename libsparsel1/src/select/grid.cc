#include "select/grid.h"

#include "options/lists.h"

namespace sparsel1 {
namespace {

// The geometric mean of |x| over a sample of the non-zeros.
double TypicalValue(const RowMatrix& matrix) {
  constexpr std::int64_t kSampleSize = 10'007;
  const std::int64_t count = std::min(matrix.num_nonzeros(), kSampleSize);
  double sum = 0;
  matrix.VisitValues([&](auto value) {
    for (std::int64_t k = 0; k < count; ++k)
      sum += std::log(std::abs(value[matrix.num_nonzeros() * k / count]));
  });
  return count > 0 ? std::exp(sum / static_cast<double>(count)) : 1;
}

}  // namespace

std::optional<Grid> Grid::FromOptions(const Task& task) {
  Grid grid;
  for (const std::string option : {"lambdas", "cs"}) {
    const std::optional<std::string> text = task.options().Find<std::string>(option);
    if (!text) continue;
    for (const ListItem& item : ParseList(option, *text)) {
      grid.lambdas_.push_back(option == "cs" ? 1 / (item.number * task.data().total_weight())
                                             : item.number);
    }
  }
  std::ranges::sort(grid.lambdas_, std::greater());
  return grid.lambdas_.empty() ? std::nullopt : std::optional(grid);
}

Grid::Grid(const Task& task, const RowLoss& loss, double entry_lambda) : loss_(loss.kind()) {
  const Options& options = task.options();
  const auto num_rows = static_cast<double>(task.data().num_rows());
  const std::optional<double> ratio = options.Find<double>("grid-ratio");
  double last = entry_lambda * ratio.value_or(0);
  std::int64_t size = 100;
  if (options.Get<std::string>("conventions") == "glmnet") {
    rule_ = Rule::kGlmnet;
    if (!ratio)
      last = entry_lambda *
             (task.data().num_rows() < Describe(task.data()).num_features ? 1e-2 : 1e-4);
  } else {
    // Below this, one typical row can move a weight: for classes and values near 1, it is C = 1.
    rule_ = Rule::kOurs;
    const std::optional<bool> standardize = options.Find<bool>("standardize");
    const bool is_on_one_scale =
        !standardize && KindOf(task.matrix().encoding) == Encoding::Kind::kTable;
    double value = 1;
    if (standardize == true) {
      value = std::sqrt(num_rows) / 10;
    } else if (!is_on_one_scale) {
      value = TypicalValue(task.matrix());
    }
    const double residual =
        HasClasses(loss.kind()) ? 1 : 2 * loss.ResidualScale(options.Get<bool>("intercept"));
    weak_lambda_ = std::min(value * residual / num_rows, entry_lambda / 10);
    if (!ratio) last = std::max(weak_lambda_ / 100, entry_lambda * 1e-15);
    size =
        entry_lambda > 0 ? 1 + std::llround(kStepsPerDecade * std::log10(entry_lambda / last)) : 1;
  }
  size = entry_lambda > 0 ? options.Find<std::int64_t>("grid-size").value_or(size) : 1;
  lambdas_.push_back(entry_lambda);
  for (std::int64_t k = 1; k < size; ++k) {
    lambdas_.push_back(
        entry_lambda *
        std::pow(last / entry_lambda, static_cast<double>(k) / static_cast<double>(size - 1)));
  }
}

bool Grid::IsExhausted(const Path& path) const {
  constexpr std::size_t kLeastModels = 5;
  const std::vector<Model>& models = path.models;
  if (rule_ == Rule::kGiven || models.size() < kLeastModels) return false;
  const double explained = path.Explained(models.back());
  if (rule_ == Rule::kGlmnet) {
    const bool is_poisson = loss_ == Loss::kPoisson;
    const double gain =
        explained - path.Explained(models[models.size() - (is_poisson ? kLeastModels : 2)]);
    return explained > 0.999 ||
           gain < (is_poisson ? 1e-4 : 1e-5) * (HasClasses(loss_) ? 1 : explained);
  }
  // On unscaled data the fit can rest for a decade and then go on, so only weak penalties count.
  const double gain = explained - path.Explained(models[models.size() - kLeastModels]);
  const bool is_weak = models.back().summary().lambda <= weak_lambda_;
  return is_weak && (gain < 1e-3 * (1 - explained) || explained > 0.995);
}

}  // namespace sparsel1
