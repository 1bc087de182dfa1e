#include "state/settings.h"

#include "sparsel1/error.h"
#include "state/wording.h"

namespace sparsel1::gui {

std::string Settings::solver() const {
  return texts.contains("solver") ? texts.at("solver") : "auto";
}

bool Settings::has_batch_solver() const { return FindOption("tolerance").AppliesTo(solver()); }

bool Settings::Applies(const OptionSpec& spec) const {
  return (spec.jobs & job()) != 0 && spec.AppliesTo(solver());
}

void SetText(Texts& texts, std::string_view name, const QString& text) {
  QString typed = text.trimmed();
  // 0,5 can only be a decimal comma. 1,500 might group thousands, and is left to be refused.
  if (FindOption(name).type == OptionType::kNumber &&
      (typed.startsWith("0,") || typed.section(',', 1).size() != 3))
    typed.replace(',', '.');
  texts.erase(std::string(name));
  if (!typed.isEmpty()) texts.emplace(name, typed.toStdString());
}

QString ProblemWith(const Texts& texts, const OptionSpec& spec) {
  const auto given = texts.find(std::string(spec.name));
  try {
    if (given != texts.end()) ToOptions({*given});
  } catch (const OptionError&) {
    return "This must be " + Text(spec.Rule()) + '.';
  }
  return {};
}

// Files are often sorted, which misleads an online learner.
Texts Settings::Suggestions(const Data* data) {
  Texts suggested = {{"shuffle", "true"}};
  if (data != nullptr && !HasClasses(data->likely_loss))
    suggested["loss"] = LossName(data->likely_loss);
  return suggested;
}

Options Settings::Resolve(const Data* data) const {
  Texts all = texts;
  all.merge(Suggestions(data));
  std::erase_if(all, [this](const auto& entry) { return !Applies(FindOption(entry.first)); });
  const auto loss = ToOptions(all).Get<std::string>("loss");
  if (!HasClasses(ParseLoss(loss)) || loss == "multinomial") all.erase("positive");
  Options options = ToOptions(all);
  options.Validate(job());
  return options;
}

QString Settings::Problem(const Data* data) const {
  try {
    (void)Resolve(data);
  } catch (const OptionError& error) {
    return Sentence(error.what());
  }
  return {};
}

}  // namespace sparsel1::gui
