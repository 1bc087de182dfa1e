#pragma once

#include <mutex>
#include <optional>

#include "objective/penalty.h"
#include "objective/row_loss.h"
#include "sparsel1/model.h"

namespace sparsel1 {

inline constexpr double kFitTolerance = 1e-3;

// What a fit has to know about rows that lie on a cluster. Its dataset then only stands in for
// them: it has their columns without any non-zeros, and a weighted row for each class, or one with
// the mean label.
struct RemoteFacts {
  std::int64_t num_rows = 0;
  std::int64_t num_nonzeros = 0;
  std::vector<double> deviations{};  // Each column's, if they are standardised.
};

// What stays the same over all the penalties and folds of one call.
class Task {
 public:
  // Unless the options give a tolerance, small data gets 1e-6 and the rest `large_tolerance`.
  Task(const Dataset& given, const Options& options, double large_tolerance,
       const RemoteFacts* remote = nullptr);
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;
  ~Task() = default;

  [[nodiscard]] const Dataset& data() const { return reweighted_ ? *reweighted_ : given_; }
  [[nodiscard]] const RowMatrix& matrix() const { return given_.features().storage(); }
  [[nodiscard]] bool is_remote() const { return remote_ != nullptr; }
  [[nodiscard]] std::int64_t num_rows() const {
    return is_remote() ? remote_->num_rows : given_.num_rows();
  }
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const Scoring& scoring() const { return scoring_; }
  [[nodiscard]] double tolerance() const { return tolerance_; }
  [[nodiscard]] int threads() const {
    return static_cast<int>(options_.Get<std::int64_t>("threads"));
  }
  // Standard deviations follow the loss's row weights, so a held-out row has no part in them.
  [[nodiscard]] Penalty PenaltyFor(const RowLoss& loss, bool is_fold, const Options& options,
                                   ThreadTeam& team) const;

 private:
  const Dataset& given_;
  const Options& options_;
  const RemoteFacts* remote_;
  Scoring scoring_;
  std::optional<Dataset> reweighted_;
  double tolerance_;
  mutable std::mutex deviations_mutex_;
  mutable std::vector<double> deviations_;  // Over all rows, once they have been needed.
};

}  // namespace sparsel1
