#pragma once

#include <span>

#include "batch/working_set.h"

namespace sparsel1 {

struct StepResult {
  double objective = 0;
  std::int64_t nonzeros = 0;
  bool exact = false;    // A Newton step on the whole working set, or nearly one.
  bool stalled = false;  // Nothing better was found, and trying again would not help.
};

// A way to lower the objective on a working set. The objective never rises.
class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  // Returns the objective there.
  virtual double StartAt(const Vector& weights) = 0;
  // Over all coordinates, at the current weights.
  virtual Survey TakeSurvey() = 0;
  // The working set is ascending, and holds the intercept and every non-zero.
  virtual void Focus(std::span<const Index> working_set) = 0;
  virtual StepResult Step() = 0;

  [[nodiscard]] virtual Pace pace() const { return {}; }
  [[nodiscard]] virtual const Vector& weights() = 0;
  // Visits to a non-zero so far. Decisions rest on this and not on time, so that runs repeat.
  [[nodiscard]] virtual double work() const = 0;
};

}  // namespace sparsel1
