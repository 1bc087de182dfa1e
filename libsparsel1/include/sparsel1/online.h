#pragma once

#include <filesystem>
#include <functional>
#include <istream>
#include <memory>
#include <string>
#include <string_view>

#include "sparsel1/model.h"
#include "sparsel1/reader.h"

namespace sparsel1 {

/// Whether the solver that the options name learns a row at a time, through OnlineLearner.
bool IsOnline(const Options& options);

/// Truncated gradient or FTRL. However the rows are cut into batches, streams and checkpoints, the
/// same rows in the same order give the same bits. One thread at a time may use a learner.
class OnlineLearner {
 public:
  /// Starts the text of a stream afresh, once for each pass.
  using OpenStream = std::function<std::unique_ptr<std::istream>()>;

  /// It begins with the weights of `start`, if there is one.
  explicit OnlineLearner(const Options& options, const Model* start = nullptr);
  OnlineLearner(OnlineLearner&& other) noexcept;
  OnlineLearner& operator=(OnlineLearner&& other) noexcept;
  ~OnlineLearner();

  /// Learns each row once, in order. If a label is refused, nothing has been learned.
  void PartialFit(const Dataset& batch);
  /// These make as many passes as the options say. A stop request or the time limit ends them
  /// early, with what has been learned kept.
  void Train(const Dataset& data, const Observer& observer = {}, const std::stop_token& stop = {});
  /// Unless `shuffle` is set, LIBSVM and Vowpal Wabbit text take memory that does not grow with the
  /// stream. Other formats are read whole.
  void Train(const OpenStream& open, const ReadSettings& settings, const Observer& observer = {});

  /// The model so far, with all accrued gravity applied. Taking it changes nothing.
  /// Throws DataError if there have been no rows, or only one class.
  [[nodiscard]] Model Snapshot() const;
  [[nodiscard]] const Options& options() const;
  /// What a further batch from a table has to be read with. Null before the first.
  [[nodiscard]] SharedEncoding encoding() const;

  /// The checkpoint format of docs/formats.md.
  [[nodiscard]] std::string Serialize() const;
  void Save(const std::filesystem::path& path) const;
  /// Options that only govern a run, such as `passes`, come from `options`. Any other that is given
  /// there has to equal the checkpoint's.
  static OnlineLearner Resume(std::istream& checkpoint, const std::string& name,
                              const Options& options = {});

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace sparsel1
