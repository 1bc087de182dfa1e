#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>

// The least seconds that the work takes, over as many runs as start within the time given.
template <class Work>
double BestSeconds(Work work, double patience = 0.3) {
  double best = HUGE_VAL;
  while (patience > 0) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    best = std::min(best, spent.count());
    patience -= spent.count();
  }
  return best;
}
