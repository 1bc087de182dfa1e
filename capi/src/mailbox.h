#pragma once

#include <condition_variable>
#include <mutex>

#include "boundary.h"
#include "sparsel1/cluster.h"

namespace sparsel1::capi {

// Hands a job's orders to the host, and the host's answers back.
class Mailbox {
 public:
  std::string Post(Order order, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    order_ = std::move(order);
    changed_.notify_all();
    if (!changed_.wait(lock, stop, [&] { return !order_; })) {
      order_.reset();
      throw Cancelled();
    }
    return std::move(answer_);
  }
  void Close() {
    const std::scoped_lock lock(mutex_);
    is_closed_ = true;
    changed_.notify_all();
  }

  std::optional<Order::Kind> Await(std::chrono::milliseconds time) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, time, [&] { return order_ || is_closed_; });
    return order_ ? std::optional(order_->kind) : std::nullopt;
  }
  template <class Part>
  Part Read(Part Order::* part) {
    const std::scoped_lock lock(mutex_);
    RequireOrder();
    return (*order_).*part;
  }
  void Answer(std::string_view answer) {
    const std::scoped_lock lock(mutex_);
    RequireOrder();
    answer_ = answer;
    order_.reset();
    changed_.notify_all();
  }

 private:
  void RequireOrder() const {
    if (!order_) throw ArgumentError("the job has given no order");
  }

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<Order> order_;
  std::string answer_;
  bool is_closed_ = false;
};

}  // namespace sparsel1::capi
