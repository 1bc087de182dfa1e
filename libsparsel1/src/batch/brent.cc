#include "batch/brent.h"

#include <cmath>
#include <numbers>
#include <utility>

namespace sparsel1 {
namespace {

struct Sample {
  double at;
  double value;
};

// From `best` to the vertex of the parabola through all three. Not finite if they are in line.
double ParabolaStep(Sample best, Sample second, Sample third) {
  const double to_second = best.at - second.at;
  const double to_third = best.at - third.at;
  const double a = to_second * (best.value - third.value);
  const double b = to_third * (best.value - second.value);
  return (to_third * b - to_second * a) / (2 * (a - b));
}

double Brent(const std::function<double(double)>& function, double low, Sample best, double high) {
  constexpr double kGolden = 2 - std::numbers::phi;
  constexpr double kRelativeTolerance = 1e-4;
  constexpr int kMaxSteps = 100;
  Sample second = best;
  Sample third = best;
  double step = 0;
  double step_before = 0;
  for (int count = 0; count < kMaxSteps && high - low > 4 * kRelativeTolerance * best.at; ++count) {
    const double resolution = kRelativeTolerance * best.at;
    const double wider_side = best.at < (low + high) / 2 ? high - best.at : low - best.at;
    const double parabola = ParabolaStep(best, second, third);
    const bool trusted = std::abs(parabola) < std::abs(step_before) / 2 &&
                         best.at + parabola > low && best.at + parabola < high;
    step_before = trusted ? step : wider_side;
    step = trusted ? parabola : kGolden * wider_side;
    if (std::abs(step) < resolution) step = std::copysign(resolution, wider_side);

    const Sample next{best.at + step, function(best.at + step)};
    if (next.value <= best.value) {
      (step > 0 ? low : high) = best.at;
      third = std::exchange(second, std::exchange(best, next));
      continue;
    }
    (step > 0 ? high : low) = next.at;
    if (next.value <= second.value || second.at == best.at) {
      third = std::exchange(second, next);
    } else if (next.value <= third.value || third.at == best.at || third.at == second.at) {
      third = next;
    }
  }
  return best.at;
}

}  // namespace

double MinimizeAlongRay(const std::function<double(double)>& function, double guess) {
  constexpr int kMaxRescalings = 100;
  const double at_zero = function(0);
  Sample best{guess, function(guess)};
  for (int count = 0; !(best.value < at_zero); ++count) {
    if (count == kMaxRescalings) return 0;
    best = {best.at / 2, function(best.at / 2)};
  }
  for (int count = 0; count < kMaxRescalings; ++count) {
    const Sample further{2 * best.at, function(2 * best.at)};
    if (!(further.value < best.value)) break;
    best = further;
  }
  return Brent(function, 0, best, 2 * best.at);
}

}  // namespace sparsel1
