#pragma once

#include <QObject>
#include <QThreadPool>
#include <functional>
#include <memory>
#include <stop_token>

namespace sparsel1::gui {

// Runs tasks one after another off the owner's thread, and answers on that thread.
class Worker : public QObject {
 public:
  // A cancelled task's is empty.
  using OnFailure = std::function<void(const QString& message)>;

  explicit Worker(std::function<void()> on_change = {});
  // Asks every task to stop, and waits for them. No answer comes afterwards.
  ~Worker() override;

  // Calls work(stop) and then on_done(its result), or else on_failure.
  template <class Work, class OnDone>
  std::stop_source Post(Work work, OnDone on_done, const OnFailure& on_failure) {
    return Start(
        [work = std::move(work),
         on_done = std::move(on_done)](const std::stop_token& stop) -> Answer {
          auto result = std::make_shared<decltype(work(stop))>(work(stop));
          return [on_done, result] { on_done(std::move(*result)); };
        },
        on_failure);
  }

  // The same for a task that replaces the last such one, which is stopped and gives no answer.
  template <class Work, class OnDone>
  void Supersede(Work work, OnDone on_done, const OnFailure& on_failure) {
    Abandon();
    const int own = generation_;
    latest_ = Post(
        [work = std::move(work)](const std::stop_token& stop) {
          ThrowIfStopped(stop);
          return work(stop);
        },
        [this, own, on_done](auto result) {
          if (own == generation_) on_done(std::move(result));
        },
        [this, own, on_failure](const QString& message) {
          if (own == generation_) on_failure(message);
        });
  }
  void Abandon();

  [[nodiscard]] bool is_busy() const { return num_pending_ > 0; }
  static void ThrowIfStopped(const std::stop_token& stop);

 private:
  using Answer = std::function<void()>;

  std::stop_source Start(std::function<Answer(const std::stop_token&)> task, OnFailure on_failure);

  std::function<void()> on_change_;
  QThreadPool thread_;
  std::stop_source closing_;
  std::stop_source latest_;
  int generation_ = 0;
  int num_pending_ = 0;
};

}  // namespace sparsel1::gui
