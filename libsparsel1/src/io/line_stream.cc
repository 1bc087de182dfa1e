#include "io/line_stream.h"

#include <condition_variable>
#include <mutex>

#include "io/line_chunks.h"
#include "sparsel1/error.h"
#include "support/thread_team.h"

namespace sparsel1 {
namespace {

// Every thread reads a piece, parses it, waits for its turn and delivers it.
class Pipeline {
 public:
  Pipeline(Input& input, const ReadSettings& settings, const LinesConsumer& consume,
           std::size_t chunk_bytes)
      : settings_(settings),
        consume_(consume),
        parse_(input.format == Format::kLibsvm ? ParseLibsvm : ParseVowpalWabbit),
        chunks_(input.rest, chunk_bytes, input.head) {}

  void Run() {
    Worker first;
    if (HandlePiece(first) && !chunks_.done()) {  // A small file needs no threads.
      ThreadTeam team(settings_.threads);
      team.Run(team.size(), [&](int /*part*/) { Work(); });
    }
    if (line_with_repeats_) {
      settings_.Warn(settings_.At(*line_with_repeats_) +
                     "an index is repeated; here and on any such line, its values are added");
    }
  }

 private:
  struct Worker {
    std::vector<char> storage;
    ParsedLines lines;
  };

  void Work() {
    try {
      for (Worker worker; HandlePiece(worker);) {
      }
    } catch (...) {
      const std::scoped_lock lock(delivery_mutex_);
      failed_ = true;
      turn_changed_.notify_all();
      throw;
    }
  }

  // Returns false if there was none left, or another thread has failed.
  bool HandlePiece(Worker& worker) {
    if (settings_.stop.stop_requested()) throw Cancelled();
    std::unique_lock reading(input_mutex_);
    if (chunks_.done()) return false;
    const std::int64_t turn = num_read_++;
    worker.lines.Clear();
    try {
      const std::string_view text = chunks_.Next(worker.storage);
      reading.unlock();
      parse_(text, worker.lines);
    } catch (const DataError& error) {
      reading = {};
      worker.lines.error = error.what();
    }
    std::unique_lock delivering(delivery_mutex_);
    turn_changed_.wait(delivering, [&] { return failed_ || num_delivered_ == turn; });
    if (failed_) return false;
    Deliver(worker.lines);
    ++num_delivered_;
    turn_changed_.notify_all();
    return true;
  }

  void Deliver(const ParsedLines& lines) {
    if (settings_.stop.stop_requested()) throw Cancelled();  // Ctrl-C may have cut the last line.
    if (lines.error) throw DataError(settings_.At(next_line_ + lines.num_lines) + *lines.error);
    if (lines.first_line_with_repeats && !line_with_repeats_) {
      line_with_repeats_ = next_line_ + *lines.first_line_with_repeats;
    }
    consume_(lines, next_line_);
    next_line_ += lines.num_lines;
  }

  const ReadSettings& settings_;
  const LinesConsumer& consume_;
  void (*parse_)(std::string_view, ParsedLines&);

  std::mutex input_mutex_;
  LineChunks chunks_;
  std::int64_t num_read_ = 0;

  std::mutex delivery_mutex_;
  std::condition_variable turn_changed_;
  std::int64_t num_delivered_ = 0;
  std::int64_t next_line_ = 1;
  std::optional<std::int64_t> line_with_repeats_;
  bool failed_ = false;
};

}  // namespace

void StreamLines(Input& input, const ReadSettings& settings, const LinesConsumer& consume,
                 std::size_t chunk_bytes) {
  Pipeline(input, settings, consume, chunk_bytes).Run();
}

}  // namespace sparsel1
