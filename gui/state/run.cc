#include "state/run.h"

#include <QElapsedTimer>
#include <QRegularExpression>
#include <cmath>
#include <set>

#include "sparsel1/coefficients.h"
#include "sparsel1/fit.h"
#include "sparsel1/text.h"
#include "state/wording.h"

namespace sparsel1::gui {
namespace {

QString ForShell(QString word) {
  static const QRegularExpression plain(R"(\A[-+=:,./\w]+\z)");
  return plain.match(word).hasMatch() ? word : '\'' + word.replace('\'', R"('\'')") + '\'';
}

void AddFlags(const Options& options, QStringList& words) {
  for (const auto& [name, value] : options.given()) {
    if (const bool* flag = std::get_if<bool>(&value)) {
      words << (*flag ? "--" : "--no-") + Text(name);
    } else {
      words << "--" + Text(name) + '=' + ForShell(Text(FormatOption(value)));
    }
  }
}

std::vector<FeatureId> AllFeatures(const std::vector<Model>& models) {
  std::vector<FeatureId> all;
  for (const Model& model : models) {
    std::vector<FeatureId> merged;
    std::ranges::set_union(all, model.Features(), std::back_inserter(merged));
    all = std::move(merged);
  }
  return all;
}

}  // namespace

void Outcome::Derive() {
  constexpr std::size_t kMostLines = 40;
  std::set<std::pair<FeatureId, std::size_t>> seen;
  for (const Model& model : models()) {
    sizes.push_back(std::ssize(model.Features()));
    if (lines.size() == kMostLines || models().size() == 1) continue;
    for (const CoefficientRow& row : ListCoefficients(model, deviations)) {
      if (lines.size() == kMostLines || !seen.emplace(row.feature, row.output).second) continue;
      const QString of_class =
          model.outputs().size() > 1 ? " → " + Text(model.classes()[row.output]) : "";
      lines.push_back({Text(model.FeatureName(row.feature)) + of_class, {}});
      const double scale = row.standardized.value_or(row.weight) / row.weight;
      for (const Model& step : models())
        lines.back().values.push_back(scale * step.Weight(row.feature, row.output));
    }
  }
}

std::size_t Outcome::StepWithAtMost(std::int64_t num_features) const {
  std::size_t step = sizes.size() - 1;
  while (step > 0 && sizes[step] > num_features) --step;
  return step;
}

void Mailbox::Put(const Progress& record) {
  const std::scoped_lock lock(mutex_);
  records_.push_back(record);
}

bool Mailbox::MoveTo(std::vector<Progress>& records) {
  const std::scoped_lock lock(mutex_);
  records.insert(records.end(), records_.begin(), records_.end());
  return !std::exchange(records_, {}).empty();
}

double Run::Sparsity(const Progress& record) const {
  return 1 - std::min(static_cast<double>(record.active_features) /
                          std::max(static_cast<double>(num_features), 1.0),
                      1.0);
}

QString Run::Name() const {
  return QString::number(number) + ": " + Title(options.Get<std::string>("solver"));
}

QString Run::SettingsText() const {
  QStringList parts = {JobTitle(job)};
  for (const auto& [name, value] : options.given()) {
    if (name != "solver" && value != OptionValue(true))
      parts << Title(name) + ' ' + Text(FormatOption(value));
    if (name != "shuffle" && value == OptionValue(true)) parts << Title(name);
  }
  return parts.join(", ");
}

bool Run::was_cancelled() const {
  if (!outcome) return !is_pending && error.isEmpty();
  return outcome->result.path.termination == Termination::kCancelled ||
         model().summary().termination == Termination::kCancelled;
}

QString Run::Warning() const {
  if (!outcome) return error;
  const Termination end = outcome->result.path.termination;
  if (end != Termination::kFinished)
    return QString(end == Termination::kCancelled ? "Cancelling" : "The time limit") +
           " cut this run short, so larger models are missing.";
  if (job == kFitJob && outcome->sizes[step] == 0 && !was_cancelled())
    return "Every weight is zero at this penalty. A larger C or a smaller lambda keeps features.";
  return Sentence(model().summary().Warning());
}

QString Run::Command() const {
  Options own = options;
  bool is_validation = job == kCrossValidationJob && !was_cancelled();
  if (is_validation && step != outcome->result.chosen) {
    is_validation = step == outcome->result.best || step == outcome->result.simplest;
    own.Set("choose", step == outcome->result.best ? "best" : "simplest");
  }
  QStringList words = {"sparsel1", is_validation ? "cv" : "train", ForShell(source.path)};
  if (!source.labels_path.isEmpty()) words << "--labels=" + ForShell(source.labels_path);
  if (source.test_path.isEmpty() && source.holdout > 0)
    words << "--holdout=" + Text(FormatNumber(source.holdout));
  AddFlags(source.ReadingOptions(), words);
  AddFlags(is_validation ? own : model().options(), words);
  return words.join(' ') + " -o model.json";
}

Outcome Execute(unsigned job, const Options& options, const Dataset& data, Mailbox& mailbox,
                const std::stop_token& stop) {
  const Observer observer = [&](const Progress& record) { mailbox.Put(record); };
  QElapsedTimer clock;
  clock.start();
  Outcome outcome;
  if (job == kCrossValidationJob) {
    outcome.result = CrossValidate(data, options, nullptr, observer, stop);
  } else {
    outcome.result.path = job == kPathJob ? FitPath(data, options, observer, stop)
                                          : Path{.models = {Fit(data, options, observer, stop)}};
    outcome.result.chosen = outcome.models().size() - 1;
  }
  outcome.seconds = static_cast<double>(clock.nsecsElapsed()) / 1e9;
  outcome.deviations = Deviations(outcome.models().back(), AllFeatures(outcome.models()), &data);
  outcome.Derive();
  return outcome;
}

}  // namespace sparsel1::gui
