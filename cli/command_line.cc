#include "command_line.h"

#include <CLI/CLI.hpp>
#include <iostream>

#include "commands.h"
#include "sparsel1/error.h"

namespace sparsel1::cli {
namespace {

// Breaks the text at blanks, to fit beside the flags.
std::string Wrap(std::string text) {
  constexpr std::size_t kWidth = 68;
  for (std::size_t line = 0; text.size() - line > kWidth;) {
    line = text.rfind(' ', line + kWidth) + 1;
    text[line - 1] = '\n';
  }
  return text;
}

std::string GroupOf(const OptionSpec& spec) {
  if (spec.jobs == kReadJob) return "Reading a table";
  if ((spec.jobs & kFitJob) == 0) return "Choice of penalty";
  if (spec.AppliesTo("auto")) return "Settings";
  return spec.AppliesTo("truncated-gradient") ? "Settings for the online learners"
                                              : "Settings for stabilized";
}

void AddTableOption(CLI::App& command, const OptionSpec& spec, Options& options) {
  const std::string name(spec.name);
  std::string help(spec.help);
  if (spec.type == OptionType::kChoice) help += " It is " + spec.Rule() + ".";
  if (!spec.default_text.empty()) help += " Default: " + std::string(spec.default_text) + ".";
  for (std::size_t k = 0; k < spec.solvers.size(); ++k) {
    help += (k == 0 ? " For " : ", ") + std::string(spec.solvers[k]) +
            (k + 1 == spec.solvers.size() ? "." : "");
  }
  CLI::Option* flag = nullptr;
  if (spec.type == OptionType::kSwitch) {
    flag = command.add_flag_function(
        "--" + name + ",!--no-" + name,
        [&options, name](std::int64_t count) { options.Set(name, count > 0); }, Wrap(help));
  } else {
    flag = command.add_option_function<std::string>(
        "--" + name, [&options, name](const std::string& text) { options.Set(name, text); },
        Wrap(help));
    const bool is_list =
        spec.type == OptionType::kNumbers || spec.type == OptionType::kNamedNumbers;
    const bool is_number = spec.type == OptionType::kNumber || spec.type == OptionType::kInteger;
    flag->type_name(is_number ? "NUMBER" : "NAME");
    if (is_list) flag->type_name("LIST");
  }
  flag->group(GroupOf(spec));
}

class CommandLine {
 public:
  CommandLine() : app_("Trains sparse (L1 and elastic-net) linear models.", "sparsel1") {
    app_.set_version_flag("--version", "sparsel1 " SPARSEL1_VERSION);
    app_.require_subcommand(0, 1);
    app_.footer(
        "Example:\n  sparsel1 cv train.csv --target churn -o model.json\n"
        "  sparsel1 evaluate model.json test.csv\n\n"
        "Run 'sparsel1 COMMAND --help' for a command's options.");
    DefineTrain();
    DefineModelChoice();
    DefineScoring();
    DefineStability();
    DefineViews();
    DefineExport();
  }

  int Run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : kUsageError;
    }
    if (app_.get_subcommands().empty()) {
      std::cerr << app_.help();
      return kUsageError;
    }
    if (!std::cout.flush()) throw IoError("cannot write to standard output");
    return 0;
  }

 private:
  CLI::App& Command(const std::string& name, const std::string& help,
                    void (*run)(const Arguments&)) {
    return *app_.add_subcommand(name, help)->callback([this, run] { run(arguments_); });
  }
  CLI::Option* TakeData(CLI::App& command) {
    command.add_option("--labels", arguments_.labels, "The labels of a MatrixMarket file's rows.")
        ->type_name("FILE");
    for (const OptionSpec& spec : OptionTable()) {
      if (spec.jobs == kReadJob) AddTableOption(command, spec, arguments_.reading);
    }
    return command
        .add_option("DATA", arguments_.data,
                    Wrap("CSV, TSV, ARFF, LIBSVM, Vowpal Wabbit or MatrixMarket text, plain or "
                         ".gz, .bz2 or .xz; - is standard input."))
        ->required()
        ->type_name("");
  }
  void TakeModel(CLI::App& command) {
    command.add_option("MODEL", arguments_.model, "A file from train or cv, or a LIBLINEAR model.")
        ->required()
        ->type_name("");
  }
  void TakeJson(CLI::App& command) {
    command.add_flag("--json", arguments_.json, "Print the result as one JSON object.");
  }
  void TakeThreads(CLI::App& command) {
    AddTableOption(command, FindOption("threads"), arguments_.options);
  }
  void TakeSettings(CLI::App& command, unsigned job = kFitJob) {
    for (const OptionSpec& spec : OptionTable()) {
      if ((spec.jobs & job) != 0 && (job == kFitJob || spec.AppliesTo("auto")))
        AddTableOption(command, spec, arguments_.options);
    }
  }
  CLI::Option* TakeHoldout(CLI::App& command) {
    return command
        .add_option("--holdout", arguments_.holdout,
                    Wrap("Set this share of the rows aside. Training leaves them out, and evaluate "
                         "uses them alone."))
        ->type_name("SHARE");
  }
  void TakeQuiet(CLI::App& command) {
    command.add_flag("-q,--quiet", arguments_.quiet, "Show no progress or summary, only warnings.");
  }

  void DefineTrain() {
    CLI::App& train = Command("train", "Fit a model and save it.", Train);
    TakeData(train);
    train
        .add_option("-o,--output", arguments_.model,
                    "Where to save the model. Required, unless there is a checkpoint.")
        ->type_name("MODEL");
    train.add_option("--trace", arguments_.trace, "Write each iteration's progress as CSV.")
        ->type_name("FILE");
    train
        .add_option("--checkpoint", arguments_.checkpoint,
                    "Save an online learner's state at the end.")
        ->type_name("FILE");
    train
        .add_option("--resume", arguments_.resume, "Continue from a checkpoint, with its settings.")
        ->type_name("FILE");
    train.add_option("--init", arguments_.init, "Start from this model's weights.")
        ->type_name("MODEL")
        ->excludes("--resume");
    TakeHoldout(train)->excludes("--resume", "--checkpoint");
    TakeJson(train);
    TakeQuiet(train);
    TakeSettings(train);
    train.footer("Ctrl-C saves the best model so far as MODEL.interrupted and leaves MODEL alone.");
  }

  void DefineModelChoice() {
    CLI::App& cv = Command("cv", "Choose the penalty by cross-validation, and save that model.",
                           CrossValidate);
    cv.add_option("-o,--output", arguments_.model, "Where to save the chosen model.")
        ->type_name("MODEL");
    cv.add_option("--fold-file", arguments_.fold_file,
                  "Each row's fold, one name or number on each line.")
        ->type_name("FILE");
    CLI::App& path =
        Command("path", "Fit a range of penalties, from the empty model on.", ShowPath);
    path.add_option("-o,--output", arguments_.model, "A new folder to save every model in.")
        ->type_name("FOLDER");
    for (CLI::App* command : {&cv, &path}) {
      TakeData(*command);
      TakeHoldout(*command);
      TakeJson(*command);
      TakeQuiet(*command);
      TakeSettings(*command, command == &cv ? kCrossValidationJob : kPathJob);
    }
    CLI::App& select =
        Command("select", "Print the data with only the features that a model uses.", Select);
    TakeModel(select);
    TakeData(select);
    select.add_flag("--renumber", arguments_.renumber,
                    "Number them from 1, in the order of 'coefficients'.");
    TakeThreads(select);
  }

  void DefineScoring() {
    CLI::App& predict = Command("predict", "Print one prediction for each row.", Predict);
    CLI::App& evaluate =
        Command("evaluate", "Measure accuracy, AUC and log loss, or RMSE.", Evaluate);
    for (CLI::App* command : {&predict, &evaluate}) {
      TakeModel(*command);
      TakeData(*command)->required(command == &evaluate);
      TakeThreads(*command);
    }
    static const std::map<std::string, Prediction> predictions = {
        {"probability", Prediction::kProbability},
        {"class", Prediction::kClass},
        {"margin", Prediction::kMargin},
        {"mean", Prediction::kMean}};
    predict
        .add_option_function<std::string>(
            "--output",
            [this](const std::string& name) { arguments_.prediction = predictions.at(name); },
            "What to print. Default: the probability for two classes, if the loss gives\none; else "
            "the class; and for regression the mean.")
        ->check(CLI::IsMember({"probability", "class", "mean", "margin"}))
        ->type_name("");
    predict
        .add_option("--set", arguments_.record,
                    "Score one case in place of DATA. Repeat it for each column.")
        ->allow_extra_args(false)
        ->type_name("NAME=VALUE");
    TakeHoldout(evaluate);
    TakeJson(evaluate);
  }

  void DefineStability() {
    CLI::App& stability =
        Command("stability", "Measure how much the chosen features depend on the rows' order.",
                ShowStability);
    TakeData(stability);
    stability
        .add_option("--test", arguments_.test,
                    "Rows for the error. Default: a random fifth of DATA.")
        ->type_name("FILE");
    stability
        .add_option("--orderings", arguments_.orderings, "How many fits to compare. Default: 10.")
        ->type_name("N");
    TakeJson(stability);
    TakeSettings(stability);
  }

  void DefineViews() {
    CLI::App& coefficients =
        Command("coefficients", "List the intercept and the non-zero weights.", ListCoefficients);
    TakeModel(coefficients);
    coefficients.add_option("--top", arguments_.top, "Only the N largest in size, largest first.")
        ->check(CLI::Range(0, std::numeric_limits<int>::max()).description(""))
        ->type_name("N");
    coefficients.add_flag("--selection", arguments_.selection,
                          "Add a column of selection probabilities.");
    CLI::App& inspect = Command("inspect", "Show what a data file holds.", Inspect);
    TakeData(inspect);
    TakeJson(inspect);
    TakeThreads(inspect);
  }

  void DefineExport() {
    CLI::App& command = Command(
        "export", "Write a model as a coefficient table, for LIBLINEAR, or as ONNX.", Export);
    TakeModel(command);
    command
        .add_option("-o,--output", arguments_.output,
                    "Where to write it. Default: standard output.")
        ->type_name("FILE");
    command
        .add_option("--format", arguments_.export_format,
                    "Default: csv, or onnx for a FILE that ends in .onnx.")
        ->check(CLI::IsMember({"csv", "liblinear", "onnx", "onnx-sparse"}))
        ->type_name("");
    command
        .add_option("--data", arguments_.data,
                    Wrap("Rows whose spread gives the standardised weights. A table's model knows "
                         "that of its own."))
        ->type_name("FILE");
  }

  Arguments arguments_;
  CLI::App app_;
};

}  // namespace

int RunCommandLine(int argc, char** argv) { return CommandLine().Run(argc, argv); }

}  // namespace sparsel1::cli
