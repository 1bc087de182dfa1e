#include "state/case_study.h"

#include <cmath>

#include "sparsel1/diagnosis.h"
#include "sparsel1/error.h"
#include "state/wording.h"

namespace sparsel1::gui {
namespace {

constexpr std::size_t kMostNames = 200;

QString Equation(double intercept, std::span<const Contribution> terms, double margin) {
  constexpr std::size_t kMostTerms = 4;
  QString text = "score = " + Number(intercept);
  for (const Contribution& term : terms.first(std::min(terms.size(), kMostTerms)))
    text += (term.weight < 0 ? " − " : " + ") + Number(std::abs(term.weight)) + " × [" +
            Text(term.name) + ']';
  if (terms.size() > kMostTerms)
    text += " + " + Count(static_cast<std::int64_t>(terms.size() - kMostTerms), "more term");
  return text + " = " + Number(margin);
}

}  // namespace

CaseStudy::CaseStudy(std::shared_ptr<const Outcome> outcome, std::size_t step)
    : outcome_(std::move(outcome)), step_(step), used_(model().UsedEncoding()), scorer_(model()) {
  if (!is_table()) {
    if (model().scoring().hash_bits > 0) return;  // Its features have no names.
    for (const FeatureId feature : model().Largest(kMostNames))
      names_.push_back(model().FeatureName(feature));
    return;
  }
  std::vector<char> is_used(used_->columns.size());
  for (const NamedFeature& feature : used_->features) is_used[feature.column] = 1;
  for (std::size_t column = 0; column < is_used.size(); ++column) {
    if (is_used[column] != 0 || used_->columns[column].type == ColumnType::kOffset)
      names_.push_back(used_->columns[column].name);
  }
}

std::vector<NamedValue> CaseStudy::Inputs(std::span<const NamedValue> record) const {
  std::map<std::string, std::string> given;
  for (const auto& [name, value] : record) given.emplace(name, value);
  std::vector<NamedValue> inputs;
  if (!is_table()) inputs.assign(record.begin(), record.end());
  for (const std::string& name : names_) {
    if (is_table() || !given.contains(name))
      inputs.push_back({name, is_table() ? given[name] : ""});
  }
  return inputs;
}

QStringList CaseStudy::Levels(const std::string& column) const {
  QStringList levels;
  for (const NamedFeature& feature :
       is_table() ? std::span(used_->features) : std::span<const NamedFeature>()) {
    const TableColumn& own = used_->columns[feature.column];
    if (own.type == ColumnType::kCategory && own.name == column && feature.term != kMissingTerm &&
        std::cmp_less(levels.size(), kMostNames))
      levels << Text(feature.term);
  }
  return levels;
}

CaseStudy::Account CaseStudy::Explain(std::vector<NamedValue> inputs, double threshold) const try {
  if (!is_table())
    std::erase_if(inputs, [](const NamedValue& input) { return input.value.empty(); });
  const std::vector<std::string>& classes = model().classes();
  const std::vector<double> margins = scorer_.Predict(inputs, Prediction::kMargin);
  const std::size_t output = std::ranges::max_element(margins) - margins.begin();
  Account account{.headline = "", .terms = scorer_.Explain(inputs, output)};
  account.equation = Equation(model().intercept(output), account.terms, margins[output]);
  if (classes.empty()) {
    account.headline = "Predicted value: " + Number(scorer_.Predict(inputs, Prediction::kMean)[0]);
    if (model().scoring().loss == Loss::kPoisson) account.equation += "\nprediction = e^score";
    return account;
  }
  const bool has_two = margins.size() == 1;
  account.headline =
      "Predicted class: " +
      Text(classes[has_two ? static_cast<int>(IsPositive(margins[0], threshold)) : output]);
  if (!model().scoring().has_probabilities()) return account;
  const QString subject = "probability of " + Text(classes[has_two ? 1 : output]);
  account.headline += " (" + subject + ": " +
                      Percent(scorer_.Predict(inputs, Prediction::kProbability)[output]) + ')';
  account.equation +=
      '\n' + subject +
      (has_two ? " = 1 / (1 + e^−score)" : " follows from its score beside the other classes'");
  return account;
} catch (const Error& error) {
  return {.headline = Sentence(error.what()), .has_failed = true};
}

}  // namespace sparsel1::gui
