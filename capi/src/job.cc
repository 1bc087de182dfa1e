#include "job.h"

#include <algorithm>
#include <array>

using namespace sparsel1;
using namespace sparsel1::capi;

namespace {

template <class Kind>
const Kind& ResultOf(const sl1_job* job, const std::string& name) {
  const auto* result = std::get_if<Kind>(&Use(job).result.get());
  if (result == nullptr) throw ArgumentError("this job gives no " + name);
  return *result;
}

}  // namespace

int32_t sl1_job_wait(const sl1_job* job, int64_t milliseconds, sl1_error** error) {
  static constexpr std::chrono::milliseconds kBrief(2);
  return Guard(error, [&] {
    const std::chrono::milliseconds time = TimeOut(milliseconds);
    const auto ends_within = [&](std::chrono::milliseconds span) {
      return Use(job).result.wait_for(span) == std::future_status::ready;
    };
    // Waking from sleep would add much to the smallest jobs.
    while (time.count() > 0 && !ends_within({}) &&
           std::chrono::steady_clock::now() < job->started + kBrief)
      std::this_thread::yield();
    return static_cast<int32_t>(ends_within(time));
  });
}

int64_t sl1_job_take_progress(sl1_job* job, double* out_values, int64_t num_values,
                              sl1_error** error) {
  return Guard(error, [&] {
    const std::scoped_lock lock(Use(job).progress_mutex);
    const std::span<double> values = Array(out_values, num_values, "results");
    const int64_t count = std::min(num_values / SL1_PROGRESS_WIDTH, std::ssize(job->progress));
    for (int64_t k = 0; k < count; ++k, job->progress.pop_front()) {
      const auto [iteration, seconds, objective, nonzeros, active] = job->progress.front();
      std::ranges::copy(std::array{static_cast<double>(iteration), seconds, objective,
                                   static_cast<double>(nonzeros), static_cast<double>(active)},
                        &values[k * SL1_PROGRESS_WIDTH]);
    }
    return count;
  });
}

void sl1_job_cancel(sl1_job* job, sl1_error** error) {
  Guard(error, [&] { Use(job).thread.request_stop(); });
}

sl1_dataset* sl1_job_dataset(const sl1_job* job, sl1_error** error) {
  return Guard(error, [&] { return new sl1_dataset(ResultOf<sl1_dataset>(job, "dataset")); });
}

sl1_model* sl1_job_model(const sl1_job* job, sl1_error** error) {
  return Guard(error,
               [&] { return new sl1_model{ResultOf<std::shared_ptr<const Model>>(job, "model")}; });
}

sl1_path* sl1_job_path(const sl1_job* job, sl1_error** error) {
  return Guard(error, [&] { return new sl1_path(ResultOf<sl1_path>(job, "path")); });
}

sl1_report* sl1_job_report(const sl1_job* job, sl1_error** error) {
  return Guard(error, [&] { return new sl1_report(ResultOf<sl1_report>(job, "report")); });
}

void sl1_job_destroy(sl1_job* job) { delete job; }
