#include <iostream>

#include "commands.h"
#include "input.h"
#include "interrupt.h"
#include "outputs.h"
#include "progress_display.h"
#include "report.h"
#include "sparsel1/error.h"
#include "sparsel1/model_file.h"
#include "sparsel1/path.h"

namespace sparsel1::cli {
namespace {

void WarnOfShortfalls(const Path& path, std::int64_t num_unconverged) {
  if (num_unconverged > 0)
    Warn(std::to_string(num_unconverged) + " of the fits have not converged; the table says which");
  if (path.termination == Termination::kTimeLimit) Warn("the time limit has cut the path short");
  if (path.termination == Termination::kCancelled) throw Cancelled();
}

std::int64_t CountUnconverged(const Path& path) {
  return std::ranges::count_if(path.models,
                               [](const Model& model) { return !model.summary().converged(); });
}

// Loads the data, and then calls fit(data, observer, stop) with progress shown and Ctrl-C caught.
template <class Work>
auto LoadAndRun(const Arguments& arguments, Report& times, Work fit) {
  ProgressDisplay display(!arguments.quiet);
  Stopwatch stopwatch;
  display.Show("reading the data");
  const Dataset data = DataFile(arguments, arguments.data, Purpose::kTraining).Load();
  times["load_seconds"] = stopwatch.Lap();
  const InterruptWatch interrupt;
  auto result =
      fit(data, [&](const Progress& progress) { display.Show(progress); }, interrupt.token());
  times["solve_seconds"] = stopwatch.Lap();
  return result;
}

}  // namespace

void ShowPath(const Arguments& arguments) {
  arguments.options.Validate(kPathJob);
  if (!arguments.model.empty()) MakeEmptyFolder(arguments.model);
  Report report;
  const Path path =
      LoadAndRun(arguments, report,
                 [&](const Dataset& data, const Observer& observer, const std::stop_token& stop) {
                   return FitPath(data, arguments.options, observer, stop);
                 });
  for (const Model& model : path.models) {
    Report& row = report["path"].emplace_back(ToReport(FieldsOf(path, model)));
    if (arguments.model.empty()) continue;
    const std::string number = std::to_string(report["path"].size());
    row["model"] = (std::filesystem::path(arguments.model) /
                    (std::string(5 - number.size(), '0') + number + ".json"))
                       .string();
    SaveModel(model, row["model"].get<std::string>());
  }
  if (arguments.json) {
    Print(report, true);
  } else if (!arguments.quiet) {
    PrintTable(report["path"]);
  }
  WarnOfShortfalls(path, CountUnconverged(path));
}

void CrossValidate(const Arguments& arguments) {
  arguments.options.Validate(kCrossValidationJob);
  if (!arguments.model.empty()) CheckOutputs(arguments);
  std::optional<Labels> folds;
  if (!arguments.fold_file.empty()) folds = LoadLabels(arguments.fold_file);
  Report times;
  const CrossValidation result =
      LoadAndRun(arguments, times,
                 [&](const Dataset& data, const Observer& observer, const std::stop_token& stop) {
                   return sparsel1::CrossValidate(data, arguments.options,
                                                  folds ? &*folds : nullptr, observer, stop);
                 });
  const Path& path = result.path;
  if (!arguments.model.empty())
    SaveModel(result.model(),
              Destination(arguments.model, path.termination == Termination::kCancelled));

  Report rows;
  std::int64_t num_unconverged = CountUnconverged(path);
  for (std::size_t k = 0; k < path.models.size(); ++k) {
    rows.push_back(ToReport(FieldsOf(result, k)));
    num_unconverged += result.scores[k].unconverged_folds;
  }
  Report report = {{"metric", result.metric}, {"folds", result.num_folds}};
  report.update(rows[result.chosen]);
  report.update(times);
  if (arguments.json) {
    report.update(
        {{"best", rows[result.best]}, {"simplest", rows[result.simplest]}, {"path", rows}});
    Print(report, true);
  } else if (!arguments.quiet) {
    for (std::size_t k = 0; k < rows.size(); ++k) {
      for (const char* column : {"objective", "explained", "converged"}) rows[k].erase(column);
      std::string mark = k == result.best ? "best" : "";
      if (k == result.simplest) mark += mark.empty() ? "simplest" : ",simplest";
      rows[k]["mark"] = mark;
    }
    PrintTable(rows);
    std::cout << '\n';
    Print(report, false);
  }
  WarnOfShortfalls(path, num_unconverged);
}

}  // namespace sparsel1::cli
