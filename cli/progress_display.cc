#include "progress_display.h"

#include <unistd.h>

#include <iostream>

#include "sparsel1/text.h"

namespace sparsel1::cli {

ProgressDisplay::ProgressDisplay(bool wanted) : enabled_(wanted && isatty(STDERR_FILENO) != 0) {}

// The cursor goes back to the start, so that a message overwrites the line.
void ProgressDisplay::Show(const std::string& text) const {
  if (enabled_) std::cerr << "\r\033[K" + text + "\r";
}

void ProgressDisplay::Show(const Progress& progress) {
  constexpr double kSecondsPerUpdate = 0.1;
  if (progress.seconds < next_seconds_) return;
  next_seconds_ = progress.seconds + kSecondsPerUpdate;
  Show("iteration " + std::to_string(progress.iteration) + "  objective " +
       FormatNumber(progress.objective, 7) + "  non-zeros " + std::to_string(progress.nonzeros) +
       "  active " + std::to_string(progress.active_features) + "  " +
       FormatNumber(progress.seconds, 3) + " s");
}

}  // namespace sparsel1::cli
