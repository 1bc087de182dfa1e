#include "support/thread_team.h"

#include <algorithm>
#include <exception>
#include <future>
#include <thread>
#include <unsupported/Eigen/CXX11/ThreadPool>
#include <vector>

#include "sparsel1/error.h"

namespace sparsel1 {
namespace {

// No thread begins before all exist. If one could not be started, Eigen's pool would otherwise wait
// forever for the others to end.
class AllOrNone : public Eigen::StlThreadEnvironment {
 public:
  explicit AllOrNone(int num_threads) : num_missing_(num_threads) {}

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the pool calls it statically.
  EnvThread* CreateThread(const std::function<void()>& work) try {
    auto* thread = new EnvThread([work, are_all_there = are_all_there_] {
      if (are_all_there.get()) work();
    });
    if (--num_missing_ == 0) verdict_->set_value(true);
    return thread;
  } catch (...) {
    verdict_->set_value(false);
    throw;
  }

 private:
  int num_missing_;
  std::shared_ptr<std::promise<bool>> verdict_ = std::make_shared<std::promise<bool>>();
  std::shared_future<bool> are_all_there_ = verdict_->get_future();
};

}  // namespace

struct ThreadTeam::Pool : Eigen::ThreadPoolTempl<AllOrNone> {
  explicit Pool(int num_threads) : ThreadPoolTempl(num_threads, AllOrNone(num_threads)) {}
};

ThreadTeam::ThreadTeam(int threads, std::stop_token stop)
    : size_(threads > 0 ? threads
                        : std::max(1, static_cast<int>(std::thread::hardware_concurrency()))),
      stop_(std::move(stop)) {}

ThreadTeam::~ThreadTeam() = default;

void ThreadTeam::ThrowIfStopped() const {
  if (stop_.stop_requested()) throw Cancelled();
}

int ThreadTeam::PartsFor(std::int64_t work) const {
  constexpr std::int64_t kMinWorkPerPart = 150'000;  // A few times the cost of a wake-up.
  return static_cast<int>(std::clamp<std::int64_t>(work / kMinWorkPerPart, 1, size_));
}

void ThreadTeam::Run(int num_parts, const std::function<void(int)>& task) {
  ThrowIfStopped();
  if (num_parts == 1 || size_ == 1) {
    for (int part = 0; part < num_parts; ++part) task(part);
    return;
  }
  if (!pool_) pool_ = std::make_unique<Pool>(size_ - 1);
  std::vector<std::exception_ptr> errors(num_parts);
  Eigen::Barrier finished(num_parts);
  const auto run_part = [&](int part) {
    try {
      task(part);
    } catch (...) {
      errors[part] = std::current_exception();
    }
    finished.Notify();
  };
  for (int part = 1; part < num_parts; ++part) {
    pool_->Schedule([&run_part, part] { run_part(part); });
  }
  run_part(0);
  finished.Wait();
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

void ThreadTeam::Split(std::int64_t size, std::int64_t work,
                       const std::function<void(Range)>& task) {
  const int num_parts = PartsFor(work);
  Run(num_parts, [&](int part) { task(EvenShare(size, part, num_parts)); });
}

void ThreadTeam::Interleave(Range items, std::int64_t work,
                            const std::function<void(Range)>& task) {
  if (items.size() <= 0) return;
  const int num_parts = PartsFor(work);
  const std::int64_t run = std::clamp<std::int64_t>(items.size() / 64 / num_parts, 1, 256);
  Run(num_parts, [&](int part) {
    for (auto begin = items.begin + part * run; begin < items.end; begin += num_parts * run) {
      ThrowIfStopped();
      task({begin, std::min(begin + run, items.end)});
    }
  });
}

}  // namespace sparsel1
