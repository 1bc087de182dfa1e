#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <stop_token>
#include <string>

#include "sparsel1/dataset.h"
#include "sparsel1/encoding.h"
#include "sparsel1/options.h"
#include "sparsel1/raw_table.h"

namespace sparsel1 {

/// What a table is read for.
enum class Purpose {
  kTraining,    ///< Rows without a target are left out. New levels become new features.
  kEvaluating,  ///< Rows without a target are left out.
  kPredicting,  ///< Targets and weights are not looked at.
  kShowing,     ///< Every row stays, with its target and weight if it has them.
};

struct ReadSettings {
  std::string name = "data";  ///< What messages call the input.
  int threads = 0;            ///< 0 means all cores.
  std::function<void(const std::string&)> on_warning{};
  std::stop_token stop{};  ///< A request makes the reader throw Cancelled.
  Options options{};       ///< Those of kReadJob.
  Purpose purpose = Purpose::kTraining;
  /// That of the model or the data which a table has to match.
  SharedEncoding encoding{};
  const Labels* labels = nullptr;  ///< For a MatrixMarket file, which has none of its own.
  RawTable* cells = nullptr;       ///< To be filled.

  void Warn(const std::string& message) const {
    if (on_warning) on_warning(message);
  }
  /// "train.csv:12: "
  [[nodiscard]] std::string At(std::int64_t line) const {
    return name + ":" + std::to_string(line) + ": ";
  }
};

/// Reads any format of docs/formats.md, recognised by content. Throws DataError, naming the line,
/// if it is malformed or ambiguous.
Dataset ReadData(std::istream& input, const ReadSettings& settings = {});

/// One label on each line, or a MatrixMarket file of one column.
Labels ReadLabels(std::istream& input, const ReadSettings& settings = {});

}  // namespace sparsel1
