#pragma once

#include <csignal>
#include <stop_token>
#include <thread>

namespace sparsel1::cli {

// While one exists, Ctrl-C and SIGTERM request a stop, and a second one ends the program.
// It must be made while the program has no other threads.
class InterruptWatch {
 public:
  InterruptWatch();
  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;
  ~InterruptWatch();

  [[nodiscard]] std::stop_token token() const { return interrupted_.get_token(); }

 private:
  void Watch(const std::stop_token& finished);

  sigset_t signals_{};
  std::stop_source interrupted_;
  std::jthread watcher_;
};

}  // namespace sparsel1::cli
