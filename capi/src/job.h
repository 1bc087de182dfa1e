#pragma once

#include <algorithm>
#include <deque>
#include <future>
#include <thread>

#include "handles.h"

namespace sparsel1::capi {

class Mailbox;

inline std::chrono::milliseconds TimeOut(int64_t milliseconds) {
  constexpr int64_t kCentury = 3'155'760'000'000;  // Much more would overflow the clock.
  return std::chrono::milliseconds(std::clamp<int64_t>(milliseconds, 0, kCentury));
}

}  // namespace sparsel1::capi

// Runs work on a thread of its own, and keeps its progress and its result for the caller to fetch.
struct sl1_job {
  static constexpr const char* kName = "job";
  using Result =
      std::variant<sl1_dataset, std::shared_ptr<const sparsel1::Model>, sl1_path, sl1_report>;

  // work(observer, stop) returns a Result. It has to own whatever it uses.
  template <class Work>
  explicit sl1_job(Work work) {
    std::promise<Result> promise;
    result = promise.get_future();
    thread = std::jthread([this, work = std::move(work),
                           promise = std::move(promise)](const std::stop_token& stop) mutable {
      const sparsel1::Observer observer = [this](const sparsel1::Progress& record) {
        const std::scoped_lock lock(progress_mutex);
        progress.push_back(record);
      };
      try {
        promise.set_value(work(observer, stop));
      } catch (...) {
        promise.set_exception(std::current_exception());
      }
    });
  }

  std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();
  std::mutex progress_mutex;
  std::deque<sparsel1::Progress> progress;
  std::shared_future<Result> result;
  std::shared_ptr<sparsel1::capi::Mailbox> mailbox;  // Only on a cluster.
  std::jthread thread;  // Last, so that it is stopped and joined before the rest goes.
};
