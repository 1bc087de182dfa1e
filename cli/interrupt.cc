#include "interrupt.h"

#include <pthread.h>

#include <cstdlib>

namespace sparsel1::cli {

// A stop may not be requested from a signal handler, so a thread waits for the signals instead.
InterruptWatch::InterruptWatch() {
  sigemptyset(&signals_);
  sigaddset(&signals_, SIGINT);
  sigaddset(&signals_, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
  watcher_ = std::jthread([this](const std::stop_token& finished) { Watch(finished); });
}

InterruptWatch::~InterruptWatch() {
  watcher_.request_stop();
  pthread_kill(watcher_.native_handle(), SIGINT);
  watcher_.join();
  pthread_sigmask(SIG_UNBLOCK, &signals_, nullptr);
}

void InterruptWatch::Watch(const std::stop_token& finished) {
  for (int signal = 0; sigwait(&signals_, &signal) == 0 && !finished.stop_requested();) {
    if (!interrupted_.request_stop()) std::_Exit(128 + signal);
  }
}

}  // namespace sparsel1::cli
