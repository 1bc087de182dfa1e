#include "batch/backtracking.h"

namespace sparsel1 {

Backtracking Backtrack(const std::function<Trial(double step)>& trial_at, int max_trials,
                       double objective, const RowSums& rows, const Penalty& penalty,
                       Derivatives wanted) {
  constexpr double kArmijoShare = 1e-4;
  Backtracking result;
  for (int halvings = 0; halvings < max_trials;) {
    std::vector<Vector> points;
    std::vector<double> to_beat;
    const int count = result.num_passes == 0 ? 1 : rows.points_per_pass();
    for (; halvings < max_trials && std::ssize(points) < count; ++halvings) {
      Trial trial = trial_at(std::ldexp(1.0, -halvings));
      if (!(trial.predicted_change < 0)) continue;
      points.push_back(std::move(trial.weights));
      to_beat.push_back(objective + kArmijoShare * trial.predicted_change);
    }
    if (points.empty()) break;
    ++result.num_passes;
    std::vector<LossSums> sums = rows.EvaluateEach(points, wanted);
    for (std::size_t k = 0; k < points.size(); ++k) {
      Point point(std::move(points[k]), std::move(sums[k]), penalty);
      if (point.objective < to_beat[k]) return {std::move(point), result.num_passes};
    }
  }
  return result;
}

}  // namespace sparsel1
