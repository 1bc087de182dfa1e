#include "sparsel1/fields.h"

#include <algorithm>
#include <array>

namespace sparsel1 {
namespace {

void AddIfKnown(Fields& fields, std::string_view name, std::optional<double> value) {
  if (value) fields.push_back({name, *value});
}

NamedField::Value OrNull(std::optional<double> value) {
  return value ? NamedField::Value(*value) : nullptr;
}

NamedField::Value CostOf(const Summary& summary) {
  return summary.lambda > 0 ? NamedField::Value(summary.c()) : nullptr;
}

void AddTermination(Fields& fields, const Summary& summary) {
  fields.push_back({"converged", summary.converged()});
  fields.push_back({"termination", std::string(TerminationName(summary.termination))});
}

}  // namespace

Fields FieldsOf(const Model& model) {
  const Summary& summary = model.summary();
  Fields fields = {{"rows", summary.num_rows}};
  if (const SharedEncoding& encoding = model.scoring().encoding) {
    const auto target =
        std::ranges::find(encoding->columns, ColumnType::kTarget, &TableColumn::type);
    if (target != encoding->columns.end()) fields.push_back({"target", target->name});
  }
  fields.push_back({"loss", std::string(LossName(model.scoring().loss))});
  if (model.outputs().size() > 1) {
    fields.push_back({"classes", model.classes()});
  } else if (!model.classes().empty()) {
    fields.push_back({"positive", model.classes()[1]});
  }
  fields.insert(fields.end(), {{"solver", model.options().Get<std::string>("solver")},
                               {"c", CostOf(summary)},
                               {"lambda", summary.lambda},
                               {"objective", summary.objective}});
  AddIfKnown(fields, "progressive_loss", summary.progressive_loss);
  fields.push_back({"nonzeros", model.CountNonzeros()});
  AddTermination(fields, summary);
  if (summary.accuracy) {
    fields.push_back({"tolerance", summary.accuracy->tolerance});
    fields.push_back({"estimated_error", summary.accuracy->estimated_error});
  }
  fields.push_back({"iterations", summary.iterations});
  return fields;
}

Fields FieldsOf(const Metrics& metrics, const Model& model) {
  Fields fields = {{"rows", metrics.num_rows}};
  AddIfKnown(fields, "accuracy", metrics.accuracy);
  if (metrics.accuracy && model.outputs().size() == 1)
    fields.push_back({"auc", OrNull(metrics.auc)});
  AddIfKnown(fields, "log_loss", metrics.log_loss);
  AddIfKnown(fields, "rmse", metrics.rmse);
  AddIfKnown(fields, "deviance", metrics.deviance);
  return fields;
}

Fields FieldsOf(const Stability& stability) {
  return {{"orderings", std::int64_t{stability.num_orderings}},
          {"error", stability.error},
          {"nonzeros", stability.nonzeros},
          {"kappa", OrNull(stability.kappa)}};
}

Fields FieldsOf(const Description& description, const SharedEncoding& encoding) {
  Fields fields = {{"rows", description.num_rows},
                   {"features", description.num_features},
                   {"nonzeros", description.num_nonzeros}};
  if (KindOf(encoding) == Encoding::Kind::kIndices) {
    fields.push_back({"first_feature", static_cast<std::int64_t>(description.first_feature)});
    fields.push_back({"last_feature", static_cast<std::int64_t>(description.last_feature)});
  }
  fields.insert(fields.end(), {{"min_value", description.min_value},
                               {"max_value", description.max_value},
                               {"empty_rows", description.num_empty_rows},
                               {"unlabelled_rows", description.num_unlabelled_rows},
                               {"total_weight", description.total_weight}});
  return fields;
}

Fields FieldsOf(const Options& options) {
  Fields fields;
  for (const auto& [name, value] : options.given()) {
    fields.push_back({FindOption(name).name,
                      std::visit([](const auto& held) { return NamedField::Value(held); }, value)});
  }
  return fields;
}

Fields FieldsOf(const OptionSpec& spec) {
  using Names = std::vector<std::string>;
  constexpr std::array kTypes = {"number", "integer", "switch",       "choice",
                                 "text",   "numbers", "named-numbers"};
  constexpr std::array kJobs = {"fit", "path", "cross-validation", "reading"};
  Names jobs;
  for (std::size_t bit = 0; bit < kJobs.size(); ++bit) {
    if ((spec.jobs >> bit & 1U) != 0) jobs.emplace_back(kJobs.at(bit));
  }
  return {{"name", std::string(spec.name)},
          {"type", kTypes.at(static_cast<std::size_t>(spec.type))},
          {"default", std::string(spec.default_text)},
          {"rule", spec.Rule()},
          {"help", std::string(spec.help)},
          {"choices", Names(spec.choices.begin(), spec.choices.end())},
          {"solvers", Names(spec.solvers.begin(), spec.solvers.end())},
          {"jobs", jobs}};
}

Fields FieldsOf(const Path& path, const Model& model) {
  const Summary& summary = model.summary();
  Fields fields = {{"lambda", summary.lambda},
                   {"c", CostOf(summary)},
                   {"nonzeros", model.CountNonzeros()},
                   {"objective", summary.objective},
                   {"explained", path.Explained(model)}};
  AddTermination(fields, summary);
  return fields;
}

Fields FieldsOf(const CrossValidation& validation, std::size_t step) {
  Fields fields = FieldsOf(validation.path, validation.path.models.at(step));
  const HeldOutScore& score = validation.scores[step];
  fields.insert(fields.end(), {{"score", score.mean},
                               {"standard_error", score.standard_error},
                               {"unconverged_folds", std::int64_t{score.unconverged_folds}}});
  return fields;
}

}  // namespace sparsel1
