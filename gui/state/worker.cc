#include "state/worker.h"

#include "sparsel1/error.h"
#include "state/wording.h"

namespace sparsel1::gui {

Worker::Worker(std::function<void()> on_change) : on_change_(std::move(on_change)) {
  thread_.setMaxThreadCount(1);
}

Worker::~Worker() {
  closing_.request_stop();
  thread_.waitForDone();
}

void Worker::Abandon() {
  latest_.request_stop();
  ++generation_;
}

void Worker::ThrowIfStopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
}

std::stop_source Worker::Start(std::function<Answer(const std::stop_token&)> task,
                               OnFailure on_failure) {
  std::stop_source stop;
  ++num_pending_;
  thread_.start([this, stop, task = std::move(task), on_failure = std::move(on_failure)]() mutable {
    const std::stop_callback on_closing(closing_.get_token(), [&stop] { stop.request_stop(); });
    const auto failure = [&](const QString& message) -> Answer {
      return [=] { on_failure(message); };
    };
    Answer answer;
    try {
      answer = task(stop.get_token());
    } catch (const Cancelled&) {
      answer = failure({});
    } catch (const std::exception& error) {
      answer = failure(Sentence(MessageOf(error)));
    }
    QMetaObject::invokeMethod(
        this,
        [this, answer] {
          --num_pending_;
          answer();
          if (on_change_) on_change_();
        },
        Qt::QueuedConnection);
  });
  if (on_change_) on_change_();
  return stop;
}

}  // namespace sparsel1::gui
