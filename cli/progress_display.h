#pragma once

#include <string>

#include "sparsel1/summary.h"

namespace sparsel1::cli {

// One line on standard error that is rewritten as work goes on, and erased at the end.
// It shows nothing unless that is a terminal.
class ProgressDisplay {
 public:
  explicit ProgressDisplay(bool wanted);
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay() { Show(""); }

  [[nodiscard]] bool enabled() const { return enabled_; }
  void Show(const std::string& text) const;
  void Show(const Progress& progress);

 private:
  bool enabled_;
  double next_seconds_ = 0;
};

}  // namespace sparsel1::cli
