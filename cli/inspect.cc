#include <iostream>

#include "commands.h"
#include "input.h"
#include "report.h"
#include "sparsel1/error.h"
#include "sparsel1/model_file.h"
#include "sparsel1/text.h"

namespace sparsel1::cli {
namespace {

Report GetMissingReplacement(const TableColumn& column) {
  if (IsNumeric(column.type)) return column.fill;
  if (column.type == ColumnType::kCategory) return kMissingTerm;
  return {};
}

Report DescribeColumns(const Encoding& encoding) {
  std::vector<std::int64_t> num_features(encoding.columns.size());
  for (const NamedFeature& feature : encoding.features) ++num_features[feature.column];
  Report rows;
  for (const TableColumn& column : encoding.columns) {
    rows.push_back({{"name", column.name},
                    {"type", ColumnTypeName(column.type)},
                    {"features", num_features[rows.size()]},
                    {"missing", column.num_missing},
                    {"missing_becomes", GetMissingReplacement(column)},
                    {"identifier", column.looks_like_identifier}});
  }
  return rows;
}

}  // namespace

void ListCoefficients(const Arguments& arguments) {
  const Model model = LoadModel(arguments.model);
  if (arguments.selection && model.selection().empty() && model.CountNonzeros() > 0) {
    throw OptionError(arguments.model +
                      " has no selection probabilities; cv and the solver 'stabilized' give them");
  }
  std::cout << "(intercept)";
  for (const Output& output : model.outputs()) std::cout << '\t' << FormatNumber(output.intercept);
  std::cout << '\n';
  for (const FeatureId feature :
       arguments.top ? model.Largest(*arguments.top) : model.ListedFeatures()) {
    std::cout << EscapeField(model.FeatureName(feature));
    for (std::size_t k = 0; k < model.outputs().size(); ++k)
      std::cout << '\t' << FormatNumber(model.Weight(feature, k));
    if (arguments.selection) std::cout << '\t' << FormatNumber(model.SelectionProbability(feature));
    std::cout << '\n';
  }
}

void Inspect(const Arguments& arguments) {
  const Dataset data = DataFile(arguments, arguments.data, Purpose::kShowing).Load();
  const Description description = Describe(data);
  Report report = ToReport(FieldsOf(description, data.encoding()));
  Report classes;
  for (const LabelClass& label : description.classes.value_or(std::vector<LabelClass>())) {
    classes[label.name] = label.num_rows;
  }
  report["classes"] = classes;
  if (KindOf(data.encoding()) != Encoding::Kind::kTable) {
    Print(report, arguments.json);
    return;
  }
  for (const auto& [name, value] : data.encoding()->spelling.given())
    std::visit([&report, &key = name](const auto& held) { report[key] = held; }, value);
  const Report columns = DescribeColumns(*data.encoding());
  if (arguments.json) report["columns"] = columns;
  Print(report, arguments.json);
  if (arguments.json) return;
  std::cout << '\n';
  PrintTable(columns);
}

}  // namespace sparsel1::cli
