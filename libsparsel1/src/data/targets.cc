#include "data/targets.h"

#include <algorithm>
#include <cmath>

#include "data/label_builder.h"
#include "options/lists.h"
#include "sparsel1/error.h"
#include "sparsel1/text.h"

namespace sparsel1 {
namespace {

[[noreturn]] void RefuseLabel(const Dataset& data, std::int64_t row, const std::string& cause) {
  throw DataError(data.origin().Locate(row) + ": the label " +
                  Quote(data.labels().Name(data.labels().values()[row])) + " " + cause);
}

std::vector<double> WeightOfEachClass(const Dataset& data, const Buffer<double>& codes,
                                      std::size_t num_classes) {
  std::vector<double> weights(num_classes);
  for (std::int64_t row = 0; row < codes.size(); ++row)
    weights[static_cast<std::size_t>(codes[row])] += data.weight(row);
  return weights;
}

void RequireSoundClasses(const Dataset& data, const Scoring& scoring,
                         bool is_multinomial_asked_for) {
  constexpr std::int64_t kEnoughToTell = 50;
  constexpr std::size_t kFewClasses = 10;
  const std::vector<LabelClass> classes = data.labels().Classes(kMaxClasses);
  if (classes.size() == 1) {
    throw DataError(data.origin().Locate(0) + ": there is only one class: this row and all others" +
                    " have the label " + Quote(classes[0].name) + "; training needs two");
  }
  const auto rarest = std::ranges::min_element(classes, {}, &LabelClass::num_rows);
  if (classes.size() == 3 && rarest->num_rows == 1 && data.num_rows() >= kEnoughToTell &&
      !is_multinomial_asked_for) {
    RefuseLabel(
        data, rarest->first_row,
        "occurs only here and makes a third class; correct it, or set the loss to multinomial");
  }
  if (classes.size() > kFewClasses && rarest->num_rows == 1 && !is_multinomial_asked_for &&
      scoring.loss == Loss::kLogistic) {
    RefuseLabel(data, rarest->first_row,
                "occurs only here and is one of " + std::to_string(classes.size()) +
                    "; set the loss to squared or poisson to predict a number, or to multinomial "
                    "if these are classes");
  }
  if (data.weights().empty()) return;
  const Buffer<double> codes = LabelCodes(data, scoring.loss, scoring.classes);
  const std::vector<double> weights = WeightOfEachClass(data, codes, classes.size());
  for (const LabelClass& label : classes) {
    if (weights[static_cast<std::size_t>(codes[label.first_row])] > 0) continue;
    throw DataError(data.origin().Locate(label.first_row) + ": every row of class " +
                    Quote(label.name) + " has weight 0");
  }
}

Buffer<double> NumericLabels(const Dataset& data, Loss loss) {
  const Labels& labels = data.labels();
  Buffer<double> numbers(data.num_rows());
  for (std::int64_t row = 0; row < numbers.size(); ++row) {
    const double value = labels.values()[row];
    const std::optional<double> number =
        labels.are_numbers() ? value : ParseNumber(labels.Name(value));
    if (!number || std::abs(*number) > kMaxMagnitude) {
      RefuseLabel(
          data, row,
          "is not a number within ±" + FormatNumber(kMaxMagnitude) + ", as regression needs");
    }
    if (loss == Loss::kPoisson && *number < 0)
      RefuseLabel(data, row, "is negative, which the Poisson loss cannot take");
    numbers[row] = *number;
  }
  return numbers;
}

}  // namespace

void AddNewClasses(const Dataset& data, std::vector<std::string>& known) {
  std::vector<LabelClass> found = data.labels().Classes(kMaxClasses + 1);
  std::ranges::sort(found, {}, &LabelClass::first_row);
  const auto is_word = [](const std::string& name) { return !ParseNumber(name); };
  const auto is_fraction = [](const std::string& name) {
    return std::fmod(ParseNumber(name).value_or(0), 1) != 0;
  };
  for (const LabelClass& label : found) {
    if (std::ranges::find(known, LabelKey(label.name), LabelKey) != known.end()) continue;
    known.push_back(label.name);
    if (known.size() <= 2) continue;
    if (std::ranges::any_of(known, is_fraction) || known.size() > kMaxClasses) {
      RefuseLabel(data, label.first_row,
                  "makes " + std::to_string(known.size()) + " classes, " + QuoteList(known) +
                      "; to predict a number, set the loss to squared or poisson");
    }
    if (known.size() == 3 && std::ranges::count_if(known, is_word) == 1) {
      const std::string& word = *std::ranges::find_if(known, is_word);
      const auto own = std::ranges::find(found, word, &LabelClass::name);
      RefuseLabel(data, own != found.end() ? own->first_row : label.first_row,
                  "makes a third class in a mix of words and numbers, " + QuoteList(known) +
                      "; start a title line with #");
    }
  }
}

std::vector<std::string> OrderClasses(std::vector<std::string> classes,
                                      const std::optional<std::string>& positive,
                                      const std::string& origin) {
  const Labels order = Labels::FromText(classes);
  std::ranges::sort(classes, {}, [&](const std::string& name) { return order.Find(name); });
  if (!positive) return classes;
  if (classes.size() == 2 && LabelKey(*positive) == LabelKey(classes[0]))
    std::swap(classes[0], classes[1]);
  if (classes.size() == 2 && LabelKey(*positive) == LabelKey(classes[1])) return classes;
  throw OptionError("positive is " + Quote(*positive) +
                    ", which has to be one of two classes, but those of " + origin + " are " +
                    QuoteList(classes));
}

Scoring ScoringFor(const Dataset& data, const Options& options, bool one_versus_rest) {
  data.RequireLabelledRows();
  Scoring scoring{.loss = ParseLoss(options.Get<std::string>("loss")),
                  .encoding = data.encoding(),
                  .has_offsets = !data.offsets().empty()};
  if (!HasClasses(scoring.loss)) return scoring;
  AddNewClasses(data, scoring.classes);
  if (scoring.classes.size() > 1)
    scoring.classes =
        OrderClasses(scoring.classes, options.Find<std::string>("positive"), data.origin().name());
  RequireSoundClasses(data, scoring, scoring.loss == Loss::kMultinomial);
  if (scoring.classes.size() > 2 && scoring.loss == Loss::kLogistic && !one_versus_rest)
    scoring.loss = Loss::kMultinomial;
  return scoring;
}

void RequireCompatible(const Model& start, const Scoring& scoring) {
  const Scoring& own = start.scoring();
  if (!std::ranges::equal(own.classes, scoring.classes, {}, LabelKey, LabelKey) ||
      own.num_outputs() != scoring.num_outputs() ||
      HasClasses(own.loss) != HasClasses(scoring.loss)) {
    const auto describe = [](const Scoring& which) {
      return Quote(LossName(which.loss)) +
             (which.classes.empty() ? "" : " on " + QuoteList(which.classes));
    };
    throw OptionError("the starting model is " + describe(own) + ", but this fit is " +
                      describe(scoring));
  }
  RequireSameMeaning(own.encoding, start.Features(), scoring.encoding);
  if (own.hash_bits != scoring.hash_bits || own.normalize_rows != scoring.normalize_rows) {
    throw OptionError("the starting model has other settings for hash-bits or normalize");
  }
}

Buffer<double> LabelCodes(const Dataset& data, Loss loss, const std::vector<std::string>& classes) {
  if (!HasClasses(loss)) return NumericLabels(data, loss);
  std::vector<double> values;  // NaN for a class that these labels cannot name.
  values.reserve(classes.size());
  for (const std::string& name : classes)
    values.push_back(data.labels().Find(name).value_or(std::nan("")));
  Buffer<double> codes(data.num_rows());
  for (std::int64_t row = 0; row < codes.size(); ++row) {
    const double label = data.labels().values()[row];
    std::size_t code_plus_one = 0;  // No early exit: it would be unpredictable.
    for (std::size_t k = 0; k < values.size(); ++k)
      code_plus_one += (k + 1) * static_cast<std::size_t>(values[k] == label);
    if (code_plus_one == 0)
      RefuseLabel(data, row, "is not one of the model's classes, " + QuoteList(classes));
    codes[row] = static_cast<int>(code_plus_one) - 1;
  }
  return codes;
}

Buffer<double> Targets(const Dataset& data, const Scoring& scoring, std::size_t output) {
  Buffer<double> targets = LabelCodes(data, scoring.loss, scoring.classes);
  if (!HasClasses(scoring.loss)) return targets;
  const auto positive = static_cast<double>(scoring.num_outputs() == 1 ? 1 : output);
  for (double& target : targets) target = target == positive ? 1 : -1;
  return targets;
}

Dataset WithClassWeights(const Dataset& data, const Scoring& scoring, const Options& options) {
  const auto text = options.Get<std::string>("class-weights");
  const Buffer<double> codes = LabelCodes(data, scoring.loss, scoring.classes);
  std::vector<double> factors(scoring.classes.size(), 1);
  if (text == "balanced") {
    factors = WeightOfEachClass(data, codes, factors.size());
    for (double& factor : factors)
      factor = data.total_weight() / (factor * static_cast<double>(factors.size()));
  } else {
    for (const auto& [name, factor] : ParseList("class-weights", text)) {
      const auto found = std::ranges::find(scoring.classes, LabelKey(name), LabelKey);
      if (found == scoring.classes.end()) {
        throw OptionError("class-weights names " + Quote(name) + ", but the classes are " +
                          QuoteList(scoring.classes));
      }
      factors[found - scoring.classes.begin()] = factor;
    }
  }
  std::vector<double> weights(data.num_rows());
  for (std::int64_t row = 0; row < codes.size(); ++row)
    weights[row] = data.weight(row) * factors[static_cast<std::size_t>(codes[row])];
  return Dataset(data.features(), data.labels(), std::move(weights), data.origin(),
                 {data.offsets().begin(), data.offsets().end()});
}

}  // namespace sparsel1
