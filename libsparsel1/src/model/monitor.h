#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>

#include "sparsel1/options.h"
#include "sparsel1/summary.h"

namespace sparsel1 {

// A solver's link to its caller: it reports iterations, and asks whether it has to stop.
class Monitor {
 public:
  Monitor() = default;
  Monitor(const Options& options, Observer observer, std::stop_token stop)
      : observer_(std::move(observer)),
        stop_(std::move(stop)),
        max_iterations_(FindOption("max-iterations").AppliesTo(options.Get<std::string>("solver"))
                            ? options.Find<std::int64_t>("max-iterations")
                            : std::nullopt),
        time_limit_seconds_(options.Find<double>("time-limit")) {}

  // The first record, iteration 0, is the starting point.
  void Report(double objective, std::int64_t nonzeros, std::int64_t active_features) {
    ReportAt(iteration_ + 1, objective, nonzeros, active_features);
  }
  void ReportAt(std::int64_t iteration, double objective, std::int64_t nonzeros,
                std::int64_t active_features) {
    iteration_ = iteration;
    active_features_ = active_features;
    if (observer_) observer_({iteration_, seconds(), objective, nonzeros, active_features});
  }

  [[nodiscard]] std::optional<Termination> ReasonToStop() const {
    const std::optional<Termination> reason = ReasonToCancel();
    return !reason && max_iterations_ && iteration_ >= *max_iterations_
               ? Termination::kIterationLimit
               : reason;
  }
  // The reasons that end a whole job, and not just one of its fits.
  [[nodiscard]] std::optional<Termination> ReasonToCancel() const {
    if (stop_.stop_requested()) return Termination::kCancelled;
    if (time_limit_seconds_ && seconds() >= *time_limit_seconds_) return Termination::kTimeLimit;
    return std::nullopt;
  }

  // For one fit within the job: the same clock, a new count of iterations, and no observer.
  [[nodiscard]] Monitor Silent(std::optional<std::int64_t> max_iterations = std::nullopt) const {
    Monitor silent;
    silent.stop_ = stop_;
    silent.max_iterations_ = max_iterations ? max_iterations : max_iterations_;
    silent.time_limit_seconds_ = time_limit_seconds_;
    silent.start_ = start_;
    return silent;
  }

  [[nodiscard]] const std::stop_token& stop() const { return stop_; }
  [[nodiscard]] std::int64_t active_features() const { return active_features_; }
  [[nodiscard]] bool is_observed() const { return static_cast<bool>(observer_); }
  [[nodiscard]] std::int64_t iterations() const { return std::max<std::int64_t>(iteration_, 0); }

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

  Observer observer_;
  std::stop_token stop_;
  std::optional<std::int64_t> max_iterations_;
  std::optional<double> time_limit_seconds_;
  Clock::time_point start_ = Clock::now();
  std::int64_t iteration_ = -1;
  std::int64_t active_features_ = 0;
};

}  // namespace sparsel1
