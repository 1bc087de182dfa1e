#pragma once

#include <condition_variable>
#include <mutex>

#include "objective/pass_source.h"

namespace sparsel1 {

// Lets several fits, each on a thread of its own, share their passes over one matrix. A fit that
// asks for row sums waits until all others have asked too, and then one pass answers them all.
// Which fits share a pass never depends on timing.
class SharedPasses {
 public:
  static constexpr int kMaxFits = 16;

  explicit SharedPasses(std::unique_ptr<PassSource> source) : source_(std::move(source)) {}

  // For one fit. This and the loss must outlive it. Outside Run it makes its passes alone.
  [[nodiscard]] std::unique_ptr<RowSums> RowsFor(const RowLoss& loss);

  // Calls fit(0) to fit(count − 1), up to kMaxFits side by side, and rethrows the first exception.
  void Run(int count, const std::function<void(int)>& fit);

 private:
  class View;
  // A fit's coordinates. Null stands for all.
  using Subset = std::shared_ptr<const std::vector<Index>>;
  struct Request {
    const RowLoss& loss;
    Subset subset;
    std::span<const Vector> points;
    Derivatives wanted;
    std::vector<LossSums> sums{};
    std::exception_ptr error{};
  };

  std::vector<LossSums> Ask(Request request);
  void AnswerIfAllWait();
  void Answer(std::span<Request* const> requests, bool on_all_columns);
  void Compact(std::span<Request* const> requests);

  std::unique_ptr<PassSource> source_;

  std::mutex mutex_;
  std::condition_variable answered_;
  int num_running_ = 0;
  std::vector<Request*> waiting_;

  // The narrow copy has the columns of these subsets. Each coordinate's place there is plus 1.
  std::int64_t num_compact_columns_ = -1;
  std::vector<Subset> compact_subsets_;
  std::vector<Index> compact_places_;
};

}  // namespace sparsel1
