#include "select/path_walker.h"

#include <atomic>

#include "objective/local_passes.h"
#include "options/lists.h"
#include "sparsel1/error.h"

namespace sparsel1 {
namespace {

constexpr double kOverwhelmingLambda = 1e200;

bool IsCutShort(const Model& model) {
  return model.summary().termination == Termination::kCancelled ||
         model.summary().termination == Termination::kTimeLimit;
}

bool IsTooLarge(const Model& model, const Options& options) {
  const std::optional<std::int64_t> most = options.Find<std::int64_t>("max-features");
  return most && std::ssize(model.Features()) > *most;
}

// Sharing pays for the solvers that read rows, unless the weights of many models would outweigh
// those.
bool SharesPasses(const Task& task) {
  constexpr std::int64_t kLeastEntriesPerColumn = 20;
  const Options& options = task.options();
  if (const auto schedule = options.Find<std::string>("schedule")) return schedule == "one-pass";
  return (options.Get<std::string>("solver") == "lbfgs-star" ||
          options.Get<std::string>("engine") == "quasi-newton") &&
         !options.given().contains("max-features") && !options.Get<bool>("low-memory") &&
         task.matrix().num_nonzeros() >= kLeastEntriesPerColumn * task.matrix().num_columns;
}

}  // namespace

PathWalker::PathWalker(const Task& task, Folds folds, Monitor& monitor)
    : task_(task),
      folds_(std::move(folds)),
      monitor_(monitor),
      team_(task.threads()),
      groundwork_(task, team_),
      lanes_(folds_.count + 1) {
  if (SharesPasses(task))
    shared_ = std::make_unique<SharedPasses>(std::make_unique<LocalPasses>(
        task.data().features(), groundwork_.penalty.has_intercept(), team_));
  for (Lane& lane : lanes_)
    lane.team = std::make_unique<ThreadTeam>(
        std::max(team_.size() / static_cast<int>(lanes_.size()), 1), monitor.stop());
}

// A design for a much weaker penalty would make every survey slower, so it is rebuilt now and then.
bool PathWalker::Cover(double lambda, double least_ever) {
  constexpr double kHeadroom = 5;
  const double slope = std::ranges::max_element(lanes_, {}, &Lane::steepest_slope)->steepest_slope;
  if (design_ && design_->Covers(lambda, slope)) return true;
  for (Lane& lane : lanes_) lane.fitter.reset();
  design_.reset();
  const Scope scope{
      .least_lambda = std::max(lambda / kHeadroom, least_ever),
      .least_weight_share = folds_.least_weight_share,
      .steepest_slope = std::max(groundwork_.steepest_slope,
                                 slope > groundwork_.steepest_slope ? kSlopeHeadroom * slope : 0)};
  ThreadTeam stoppable(task_.threads(), monitor_.stop());
  design_.emplace(task_, groundwork_.loss, groundwork_.penalty, scope, stoppable);
  return false;
}

Model PathWalker::Solve(int lane, double lambda, const Model* start, const Model* earlier) {
  Monitor silent = monitor_.Silent();
  Model model = FitterOf(lane).Solve(lambda, start, earlier, silent);
  if (lane == 0) active_features_[lambda] = silent.active_features();
  lanes_[lane].steepest_slope =
      std::max(lanes_[lane].steepest_slope, FitterOf(lane).steepest_slope());
  return model;
}

Fitter& PathWalker::FitterOf(int lane) {
  std::optional<Fitter>& fitter = lanes_[lane].fitter;
  if (fitter) return *fitter;
  const std::vector<double> weights =
      lane > 0 ? folds_.row_weights(lane - 1) : std::vector<double>();
  return fitter.emplace(task_, *design_, weights,
                        /*is_path=*/true, *lanes_[lane].team, shared_.get());
}

// Fits the intercept and any unpenalised features, which every path starts from.
Grid PathWalker::Begin(Path& path) {
  const Model& null = lanes_[0].last.emplace(Refit(kOverwhelmingLambda, nullptr));
  path.null_loss = null.summary().loss.value();
  if (const std::optional<Grid> given = Grid::FromOptions(task_)) return *given;
  Summary summary = null.summary();
  summary.lambda = FitterOf(0).EntryLambda(null);
  // Solving there again could let a feature in by rounding alone.
  if (task_.options().Get<double>("l1-ratio") >= kLeastL1Ratio) {
    first_.emplace(null.scoring(), null.outputs(),
                   Options(null.options()).Set("lambda", summary.lambda), summary);
  }
  return {task_, groundwork_.loss, summary.lambda};
}

std::vector<Model> PathWalker::Advance(const std::vector<double>& lambdas, Range positions) try {
  const auto cover = [&] { return Cover(lambdas[positions.end - 1], lambdas.back()); };
  for (cover();;) {
    std::vector<Model> models = shared_ && folds_.count == 0
                                    ? FitSideBySide(lambdas, positions)
                                    : AdvanceOnThisDesign(lambdas, positions);
    if (cover()) return models;
  }
} catch (const Cancelled&) {
  return {};
}

// All start from the last model before them.
std::vector<Model> PathWalker::FitSideBySide(const std::vector<double>& lambdas, Range positions) {
  Lane& lane = lanes_[0];
  std::vector<std::optional<Model>> fitted(positions.size());
  std::vector<double> slopes(positions.size());
  shared_->Run(static_cast<int>(positions.size()), [&](int k) {
    if (positions.begin + k == 0 && first_) {
      fitted[k] = first_;
      return;
    }
    ThreadTeam alone(1);
    Monitor silent = monitor_.Silent();
    Fitter fitter(task_, *design_, /*fold_weights=*/{}, /*is_path=*/true, alone, shared_.get());
    fitted[k] = fitter.Solve(lambdas[positions.begin + k], &*lane.last, nullptr, silent);
    slopes[k] = fitter.steepest_slope();
  });
  lane.steepest_slope = std::max(lane.steepest_slope, std::ranges::max(slopes));
  std::vector<Model> models;
  for (std::size_t k = 0; k < fitted.size() && !IsCutShort(*fitted[k]); ++k)
    models.push_back(std::move(*fitted[k]));
  if (!models.empty()) lane.last = models.back();
  return models;
}

std::vector<Model> PathWalker::AdvanceOnThisDesign(const std::vector<double>& lambdas,
                                                   Range positions) {
  // A fitter's arrays are as long as the rows. Those of all folds together must not outweigh the
  // data.
  const auto per_fitter = static_cast<std::int64_t>(task_.scoring().num_outputs()) *
                          (task_.data().num_rows() + std::ssize(design_->sources()));
  const bool keep_fitters = 8 * per_fitter * folds_.count <=
                            std::max<std::int64_t>(task_.matrix().num_nonzeros(), 30'000'000);
  std::vector<Model> models;
  std::vector<std::int64_t> num_done(lanes_.size());
  const auto advance = [&](int number) {
    Lane& lane = lanes_[number];
    std::vector<Model> own;
    for (std::int64_t position = positions.begin;
         position < positions.end && !monitor_.ReasonToCancel(); ++position) {
      Model model = number == 0 && position == 0 && first_
                        ? *first_
                        : Solve(number, lambdas[position], lane.last ? &*lane.last : nullptr,
                                lane.earlier ? &*lane.earlier : nullptr);
      if (IsCutShort(model)) break;
      own.push_back(model);
      lane.earlier = std::exchange(lane.last, std::move(model));
    }
    num_done[number] = std::ssize(own);
    if (number > 0) folds_.on_models(number - 1, positions.begin, own);
    if (number == 0) models = std::move(own);
    if (!keep_fitters) lane.fitter.reset();
  };
  const auto num_lanes = static_cast<int>(lanes_.size());
  std::atomic<int> next_lane = 0;
  if (shared_) {
    shared_->Run(num_lanes, advance);
  } else {
    team_.Run(std::min(team_.size(), num_lanes), [&](int /*part*/) {
      for (int number = next_lane++; number < num_lanes; number = next_lane++) advance(number);
    });
  }
  models.erase(models.begin() + std::ranges::min(num_done), models.end());
  return models;
}

// Returns whether to go on.
bool PathWalker::Extend(Path& path, Model model, const Grid& grid) {
  if (IsTooLarge(model, task_.options())) {
    if (path.models.empty()) {
      throw OptionError("max-features is less than the " + std::to_string(model.Features().size()) +
                        " features that the strongest penalty leaves");
    }
    first_too_weak_ = model.summary().lambda;
    return false;
  }
  monitor_.Report(model.summary().objective, model.CountNonzeros(),
                  std::max(active_features_[model.summary().lambda], model.CountNonzeros()));
  path.models.push_back(std::move(model));
  return (!folds_.on_step || folds_.on_step(path, grid.is_given())) && !grid.IsExhausted(path);
}

Path PathWalker::Walk() {
  Path path;
  const Grid grid = Begin(path);
  // Each step beyond the end of a default grid is wasted, and those cost the most.
  std::int64_t steps_at_once = shared_ ? 8 : 1;
  if (folds_.count > 0) steps_at_once = grid.is_given() ? 8 : 4;
  const std::int64_t size = std::ssize(grid.lambdas());
  for (std::int64_t begin = 0; begin < size; begin += steps_at_once) {
    const Range positions{begin, std::min(begin + steps_at_once, size)};
    for (Model& model : Advance(grid.lambdas(), positions)) {
      if (!Extend(path, std::move(model), grid)) return path;
    }
    if (std::ssize(path.models) == positions.end) continue;
    path.termination = monitor_.ReasonToCancel().value();
    if (!path.models.empty()) break;
    if (path.termination == Termination::kCancelled) throw Cancelled();
    throw OptionError("time-limit passed before the first model was fitted");
  }
  return path;
}

Model PathWalker::Refit(double lambda, const Model* start) {
  for (Cover(lambda, lambda);;) {
    Model model = Solve(0, lambda, start, nullptr);
    if (Cover(lambda, lambda)) return model;
  }
}

Path FitPath(const Dataset& data, const Options& options, const Observer& observer,
             const std::stop_token& stop) {
  options.Validate(kPathJob);
  Monitor monitor(options, observer, stop);
  constexpr std::size_t kFewPenalties = 16;
  const std::size_t num_given =
      ListedIn(options, "cs").size() + ListedIn(options, "lambdas").size();
  const Task task(data, options,
                  0 < num_given && num_given <= kFewPenalties ? kFitTolerance : kPathTolerance);
  return PathWalker(task, {}, monitor).Walk();
}

// Bisects between the path's last model and the first that was too large.
Model FitToSize(const Dataset& data, const Options& options, Monitor& monitor) {
  constexpr int kHalvings = 8;
  const Task task(data, options, kPathTolerance);
  PathWalker walker(task, {}, monitor);
  Path path = walker.Walk();
  Model best = std::move(path.models.back());
  std::optional<double> too_weak = walker.first_too_weak();
  try {
    for (int count = 0; too_weak && count < kHalvings && !monitor.ReasonToCancel(); ++count) {
      Model middle = walker.Refit(std::sqrt(*too_weak * best.summary().lambda), &best);
      if (IsTooLarge(middle, options)) {
        too_weak = middle.summary().lambda;
      } else if (!IsCutShort(middle)) {
        best = std::move(middle);
      }
    }
  } catch (const Cancelled&) {
    path.termination = Termination::kCancelled;
  }
  Summary summary = best.summary();
  if (path.termination != Termination::kFinished) summary.termination = path.termination;
  return {best.scoring(), best.outputs(), options, summary};
}

}  // namespace sparsel1
