#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>

namespace sparsel1 {

struct Range {
  std::int64_t begin = 0;
  std::int64_t end = 0;

  [[nodiscard]] std::int64_t size() const { return end - begin; }
};

// The `part`-th of `num_parts` nearly equal pieces of [0, size).
inline Range EvenShare(std::int64_t size, int part, int num_parts) {
  return {size * part / num_parts, size * (part + 1) / num_parts};
}

// Calls task on consecutive pieces of `rows` that are at most `size` long.
template <class Task>
void ForEachBlock(Range rows, std::int64_t size, Task task) {
  for (std::int64_t begin = rows.begin; begin < rows.end; begin += size) {
    task(Range{begin, std::min(begin + size, rows.end)});
  }
}

// The threads of one job. They start on first use and end with the team, so fork stays safe.
// Work is cut into parts by its size alone, never by timing, which keeps sums repeatable.
class ThreadTeam {
 public:
  // 0 means one thread per core. Once a stop is requested, work on the team throws Cancelled.
  explicit ThreadTeam(int threads, std::stop_token stop = {});
  ThreadTeam(const ThreadTeam&) = delete;
  ThreadTeam& operator=(const ThreadTeam&) = delete;
  ~ThreadTeam();

  [[nodiscard]] int size() const { return size_; }
  // For long tasks to call now and then.
  void ThrowIfStopped() const;
  // How many parts are worth waking threads for, given about `work` simple operations.
  [[nodiscard]] int PartsFor(std::int64_t work) const;
  // Calls task(0) to task(num_parts − 1) side by side, and rethrows the lowest part's exception.
  void Run(int num_parts, const std::function<void(int)>& task);
  // Calls task on pieces that together cover [0, size).
  void Split(std::int64_t size, std::int64_t work, const std::function<void(Range)>& task);
  // The same in short runs that the threads take in turns, for items whose cost falls steeply.
  void Interleave(Range items, std::int64_t work, const std::function<void(Range)>& task);

 private:
  struct Pool;
  int size_;
  std::stop_token stop_;
  std::unique_ptr<Pool> pool_;
};

}  // namespace sparsel1
