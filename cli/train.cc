
#include <filesystem>

#include "commands.h"
#include "input.h"
#include "interrupt.h"
#include "outputs.h"
#include "progress_display.h"
#include "report.h"
#include "sparsel1/error.h"
#include "sparsel1/files.h"
#include "sparsel1/fit.h"
#include "sparsel1/model_file.h"
#include "sparsel1/online.h"
#include "sparsel1/text.h"

namespace sparsel1::cli {
namespace {

std::string TraceLine(const Progress& progress) {
  return std::to_string(progress.iteration) + "," + FormatNumber(progress.seconds) + "," +
         FormatNumber(progress.objective) + "," + std::to_string(progress.nonzeros) + "," +
         std::to_string(progress.active_features) + "\n";
}

class Training {
 public:
  explicit Training(const Arguments& arguments)
      : arguments_(arguments), display_(!arguments.quiet) {}

  void Run() {
    if (!arguments_.init.empty()) start_ = LoadModel(arguments_.init);
    const bool streams = (IsOnline(arguments_.options) && arguments_.holdout == 0) ||
                         !arguments_.resume.empty() || !arguments_.checkpoint.empty();
    const std::optional<Model> model = streams ? Stream() : LoadAndFit();
    if (!arguments_.trace.empty()) WriteAtomically(arguments_.trace, trace_);
    if (model) Finish(*model);
    if (interrupted_) throw Cancelled();
  }

 private:
  Observer MakeObserver() {
    if (arguments_.trace.empty() && !display_.enabled()) return {};
    return [this](const Progress& progress) {
      display_.Show(progress);
      if (!arguments_.trace.empty()) trace_ += TraceLine(progress);
    };
  }

  void NoteSolved() {
    solve_seconds_ = stopwatch_.Lap();
    interrupted_ = interrupt_->token().stop_requested();
    display_.Show("");
  }

  [[nodiscard]] const Model* start() const { return start_ ? &*start_ : nullptr; }

  std::optional<Model> LoadAndFit() {
    arguments_.options.Validate();
    display_.Show("reading the data");
    const Dataset data = DataFile(arguments_, arguments_.data, Purpose::kTraining,
                                  start_ ? start_->scoring().encoding : nullptr)
                             .Load();
    load_seconds_ = stopwatch_.Lap();
    Model model =
        Fit(data, arguments_.options, MakeObserver(), interrupt_.emplace().token(), start());
    NoteSolved();
    return model;
  }

  [[nodiscard]] OnlineLearner MakeLearner() const {
    if (arguments_.resume.empty()) return OnlineLearner(arguments_.options, start());
    std::ifstream checkpoint = OpenForReading(arguments_.resume);
    return OnlineLearner::Resume(checkpoint, arguments_.resume, arguments_.options);
  }

  std::optional<Model> Stream() {
    OnlineLearner learner = MakeLearner();
    DataFile file(arguments_, arguments_.data, Purpose::kTraining);
    ReadSettings& settings = file.settings;
    std::error_code absent;
    if ((arguments_.data == "-" || std::filesystem::is_other(arguments_.data, absent)) &&
        learner.options().Find<std::int64_t>("passes") > 1 &&
        !learner.options().Get<bool>("shuffle")) {
      throw OptionError(settings.name + " can be read only once; for more passes, give a file, " +
                        "or hold the rows in memory with --shuffle");
    }
    load_seconds_ = stopwatch_.Lap();
    settings.stop = interrupt_.emplace().token();
    learner.Train([&] { return OpenData(arguments_.data); }, settings, MakeObserver());
    NoteSolved();
    if (!arguments_.checkpoint.empty())
      learner.Save(Destination(arguments_.checkpoint, interrupted_));
    if (arguments_.model.empty()) return std::nullopt;
    Model model = learner.Snapshot();
    solve_seconds_ += stopwatch_.Lap();
    return model;
  }

  void Finish(const Model& model) const {
    SaveModel(model, Destination(arguments_.model, interrupted_));
    Report report = ToReport(FieldsOf(model));
    report["load_seconds"] = load_seconds_;
    report["solve_seconds"] = solve_seconds_;
    if (arguments_.json || !arguments_.quiet) Print(report, arguments_.json);
    if (const std::string warning = model.summary().Warning(); !warning.empty()) Warn(warning);
    if (model.CountNonzeros() == 0 && !interrupted_) {
      Warn(
          "every weight is zero at this penalty; a larger --c or a smaller --lambda keeps "
          "features");
    }
  }

  const Arguments& arguments_;
  ProgressDisplay display_;
  std::optional<InterruptWatch> interrupt_;
  bool interrupted_ = false;
  std::string trace_ = "iteration,seconds,objective,nonzeros,active_features\n";
  std::optional<Model> start_;
  Stopwatch stopwatch_;
  double load_seconds_ = 0;
  double solve_seconds_ = 0;
};

}  // namespace

void Train(const Arguments& arguments) {
  CheckOutputs(arguments);
  Training(arguments).Run();
}

}  // namespace sparsel1::cli
