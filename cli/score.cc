#include <iostream>

#include "commands.h"
#include "input.h"
#include "report.h"
#include "sparsel1/error.h"
#include "sparsel1/metrics.h"
#include "sparsel1/model_file.h"
#include "sparsel1/record_scorer.h"
#include "sparsel1/stability.h"
#include "sparsel1/text.h"

namespace sparsel1::cli {
namespace {

std::vector<NamedValue> RecordOf(const Arguments& arguments) {
  std::vector<NamedValue> record;
  for (const std::string& field : arguments.record) {
    const std::size_t sign = field.find('=');
    if (sign == std::string::npos) throw OptionError("--set takes NAME=VALUE, got " + Quote(field));
    record.push_back({field.substr(0, sign), field.substr(sign + 1)});
  }
  return record;
}

}  // namespace

void Predict(const Arguments& arguments) {
  const Model model = LoadModel(arguments.model);
  const Prediction prediction = model.ChoosePrediction(arguments.prediction);
  if (arguments.data.empty() == arguments.record.empty())
    throw OptionError("give either DATA or --set");
  const std::vector<double> values =
      arguments.data.empty() ? RecordScorer(model).Predict(RecordOf(arguments), prediction)
                             : model.Predict(LoadFor(model, arguments, Purpose::kPredicting),
                                             prediction, arguments.threads());
  const bool wants_class = prediction == Prediction::kClass;
  const std::size_t width = wants_class ? 1 : model.outputs().size();
  for (std::size_t k = 0; k < values.size(); ++k) {
    std::cout << (wants_class ? EscapeField(model.classes()[static_cast<std::size_t>(values[k])])
                              : FormatNumber(values[k]))
              << ((k + 1) % width == 0 ? '\n' : '\t');
  }
}

void Evaluate(const Arguments& arguments) {
  const Model model = LoadModel(arguments.model);
  const Metrics metrics = sparsel1::Evaluate(model, LoadFor(model, arguments, Purpose::kEvaluating),
                                             arguments.threads());
  Print(ToReport(FieldsOf(metrics, model)), arguments.json);
}

void ShowStability(const Arguments& arguments) {
  arguments.options.Validate();
  const Dataset data = DataFile(arguments, arguments.data, Purpose::kTraining).Load();
  std::optional<Dataset> test;
  if (!arguments.test.empty())
    test = DataFile(arguments, arguments.test, Purpose::kEvaluating, data.encoding()).Load();
  const Stability stability =
      MeasureStability(data, test ? &*test : nullptr, arguments.options, arguments.orderings);
  Print(ToReport(FieldsOf(stability)), arguments.json);
}

}  // namespace sparsel1::cli
