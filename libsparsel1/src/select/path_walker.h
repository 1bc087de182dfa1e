#pragma once

#include <functional>
#include <map>
#include <memory>

#include "select/grid.h"

namespace sparsel1 {

// Tighter than a single fit's, since neighbours on a path differ by little.
inline constexpr double kPathTolerance = 1e-4;

// Walks a grid on all rows and, in step with that, on each fold's training rows. They share one
// design, and a fold is only a weighting of the rows.
class PathWalker {
 public:
  struct Folds {
    int count = 0;
    double least_weight_share = 1;
    std::function<std::vector<double>(int fold)> row_weights{};
    // Gets a fold's next models, with the first one's position in the grid, on any thread.
    std::function<void(int fold, std::size_t position, std::span<const Model>)> on_models{};
    // Gets the path each time that it grows, with all folds done so far. Returns whether to go on.
    std::function<bool(Path&, bool is_grid_given)> on_step{};
  };

  PathWalker(const Task& task, Folds folds, Monitor& monitor);

  // With the option max-features it ends before the first model that has too many.
  Path Walk();
  // That model's λ, if there was one.
  [[nodiscard]] std::optional<double> first_too_weak() const { return first_too_weak_; }
  // One more fit on all rows.
  Model Refit(double lambda, const Model* start);

 private:
  // One weighting of the rows. Lane 0 has them all, and lane k + 1 is fold k.
  struct Lane {
    std::unique_ptr<ThreadTeam> team;
    std::optional<Fitter> fitter;
    std::optional<Model> last;
    std::optional<Model> earlier;
    double steepest_slope = 0;  // Of all its models so far.
  };

  // Makes sure that the design serves this penalty and the slopes seen. Returns whether it did.
  bool Cover(double lambda, double least_ever);
  Model Solve(int lane, double lambda, const Model* start, const Model* earlier);
  Fitter& FitterOf(int lane);
  std::vector<Model> FitSideBySide(const std::vector<double>& lambdas, Range positions);
  Grid Begin(Path& path);
  // Returns the models on all rows, as far as every lane has got.
  std::vector<Model> Advance(const std::vector<double>& lambdas, Range positions);
  std::vector<Model> AdvanceOnThisDesign(const std::vector<double>& lambdas, Range positions);
  bool Extend(Path& path, Model model, const Grid& grid);

  const Task& task_;
  Folds folds_;
  Monitor& monitor_;
  ThreadTeam team_;
  Groundwork groundwork_;
  std::unique_ptr<SharedPasses> shared_;  // Null if each fit makes its own passes.
  std::optional<Design> design_;
  std::vector<Lane> lanes_;
  std::map<double, std::int64_t> active_features_;  // At the end of each λ's fit on all rows.
  std::optional<Model> first_;  // The null model, where that is known to be the grid's first.
  std::optional<double> first_too_weak_;
};

// Fit, given the option max-features.
Model FitToSize(const Dataset& data, const Options& options, Monitor& monitor);

}  // namespace sparsel1
