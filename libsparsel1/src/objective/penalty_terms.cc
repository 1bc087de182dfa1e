#include "objective/penalty_terms.h"

#include <charconv>

#include "data/moments.h"
#include "options/lists.h"
#include "sparsel1/error.h"
#include "sparsel1/text.h"
#include "support/hash.h"
#include "support/unicode.h"

namespace sparsel1 {
namespace {

// A table's column stands for all of its features.
std::vector<FeatureId> FeaturesNamed(const SharedEncoding& encoding, const std::string& name,
                                     const std::string& option) {
  std::vector<FeatureId> features;
  if (KindOf(encoding) == Encoding::Kind::kIndices) {
    const auto [stop, error] =
        std::from_chars(name.data(), name.data() + name.size(), features.emplace_back());
    if (error == std::errc() && stop == name.data() + name.size()) return features;
    throw OptionError(option + " names " + Quote(name) + ", which is not a feature's index");
  }
  if (encoding->kind == Encoding::Kind::kNames) {
    const NamedFeature* known = encoding->Find(HashName(name));
    if (known != nullptr && known->term == name) return {known->id};
  }
  const std::string key = FoldCase(name);
  for (std::int32_t j = 0; j < std::ssize(encoding->columns); ++j) {
    const std::string column = FoldCase(encoding->columns[j].name);
    if (!key.starts_with(column)) continue;
    for (const NamedFeature& feature : encoding->features) {
      if (feature.column == j && (key == column || key == FoldCase(encoding->Name(feature.id))))
        features.push_back(feature.id);
    }
  }
  if (features.empty())
    throw OptionError(option + " names " + Quote(name) + ", which is no feature or column");
  return features;
}

// One option's number for every column.
class ColumnNumbers {
 public:
  ColumnNumbers(const RowMatrix& matrix, const Options& options, const std::string& option,
                double otherwise)
      : others_(otherwise) {
    const std::optional<std::string> text = options.Find<std::string>(option);
    for (const auto& [name, number] : text ? ParseList(option, *text) : std::vector<ListItem>()) {
      if (name.empty()) {
        others_ = number;
        continue;
      }
      for (const FeatureId feature : FeaturesNamed(matrix.encoding, name, option)) {
        if (const std::optional<Index> column = matrix.ColumnOf(feature)) {
          named_.emplace_back(*column, number);
        } else {
          absent_.push_back(number);
        }
      }
    }
  }

  [[nodiscard]] bool is_uniform() const { return named_.empty() && absent_.empty(); }
  // Those of named features that have no column.
  [[nodiscard]] const std::vector<double>& absent() const { return absent_; }
  [[nodiscard]] double others() const { return others_; }
  [[nodiscard]] std::vector<double> Expand(Index num_columns) const {
    std::vector<double> numbers(num_columns, others_);
    for (const auto& [column, number] : named_) numbers[column] = number;
    return numbers;
  }

 private:
  double others_;
  std::vector<std::pair<Index, double>> named_;
  std::vector<double> absent_;
};

// Each column's s: its standard deviation if it is standardised, and otherwise 1. Unless the option
// is given, those are a table's numbers. Empty if none is.
std::vector<double> Scales(const RowMatrix& matrix, const Options& options,
                           const DeviationSource& find_deviations) {
  const std::optional<bool> given = options.Find<bool>("standardize");
  if (given == true) return find_deviations();
  const std::vector<Index> numbers = given ? std::vector<Index>() : NumberColumns(matrix);
  if (numbers.empty()) return {};
  const std::vector<double> deviations = find_deviations();
  std::vector<double> scales(matrix.num_columns, 1);
  for (const Index column : numbers) scales[column] = deviations[column];
  return scales;
}

// glmnet makes the factors add up to their number. Those are of an array's columns, or else of the
// features that occur.
void RescaleAsGlmnet(const RowMatrix& matrix, const ColumnNumbers& given,
                     std::vector<double>& factors) {
  const Buffer<char> occurs = matrix.MarkUsedColumns();
  double count = 0;
  double sum = 0;
  for (Index j = 0; j < matrix.num_columns; ++j) {
    count += occurs[j];
    sum += occurs[j] * factors[j];
  }
  if (matrix.encoding && matrix.encoding->layout != Encoding::Layout::kListed) {
    count = static_cast<double>(matrix.encoding->last_index - matrix.encoding->first_index + 1);
    sum = count * given.others();
    for (const double factor : factors) sum += factor - given.others();
    for (const double factor : given.absent()) sum += factor - given.others();
  }
  if (sum == 0) return;
  for (double& factor : factors) factor *= count / sum;
}

}  // namespace

Penalty MakePenalty(const RowMatrix& matrix, const RowLoss& loss, const Options& options,
                    const DeviationSource& find_deviations) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const bool has_intercept = options.Get<bool>("intercept");
  const bool as_glmnet = options.Get<std::string>("conventions") == "glmnet";
  const std::vector<double> scale_of = Scales(matrix, options, find_deviations);
  const auto l1 = options.Get<double>("l1-ratio");
  // glmnet scales the labels of a squared loss, which changes only the ridge term.
  const double label_scale =
      as_glmnet && loss.kind() == Loss::kSquared ? loss.ResidualScale(has_intercept) : 1;
  const double l2 = (1 - l1) / (label_scale > 0 ? label_scale : 1);
  const ColumnNumbers factors(matrix, options, "penalty-factors", 1);
  const ColumnNumbers lower(matrix, options, "lower-bounds", -kInfinity);
  const ColumnNumbers upper(matrix, options, "upper-bounds", kInfinity);
  const CoordinatePenalty all = CoordinatePenalty{l1, l2, lower.others(), upper.others()}.Times(
      as_glmnet ? 1 : factors.others());
  if (scale_of.empty() && factors.is_uniform() && lower.is_uniform() && upper.is_uniform())
    return {has_intercept, all};

  const Index size = matrix.num_columns;
  std::vector<double> factor_of = factors.Expand(size);
  if (as_glmnet) RescaleAsGlmnet(matrix, factors, factor_of);
  const std::vector<double> lower_of = lower.Expand(size);
  const std::vector<double> upper_of = upper.Expand(size);
  std::vector<CoordinatePenalty> each(has_intercept ? 1 : 0);
  each.reserve(size + 1);
  for (Index j = 0; j < size; ++j) {
    const double scale = scale_of.empty() ? 1 : scale_of[j];
    // A constant column cannot be standardised, and is left out.
    each.push_back(
        scale == 0
            ? CoordinatePenalty{1, 0, 0, 0}
            : CoordinatePenalty{l1 * scale, l2 * scale * scale, lower_of[j], upper_of[j]}.Times(
                  factor_of[j]));
  }
  return {has_intercept, all, std::move(each)};
}

}  // namespace sparsel1
