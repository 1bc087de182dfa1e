#pragma once

#include "cluster/request.h"
#include "cluster/totals.h"
#include "objective/pass_source.h"
#include "sparsel1/cluster.h"

namespace sparsel1 {

// The driver's side of the rows on a cluster. They lie there in three copies: as packed, with the
// candidates alone, and with the working set alone.
class RemoteRows final : public PassSource {
 public:
  // Takes a round, to learn the labels. Throws DataError if the loss cannot take them.
  RemoteRows(const Cluster& cluster, Loss loss, bool has_intercept);

  [[nodiscard]] const Totals::Counts& counts() const { return counts_; }
  [[nodiscard]] double total_weight() const { return total_weight_; }
  // The two classes, or else one entry with the mean label.
  [[nodiscard]] const std::vector<LabelTotal>& labels() const { return labels_; }

  Census TakeCensus(double tally_unit, bool wants_moments);
  // These ascending features become the columns.
  void Keep(std::span<const Census::Entry> candidates);

  [[nodiscard]] Index num_coordinates() const override {
    return first_feature() + static_cast<Index>(column_sizes_.size());
  }
  [[nodiscard]] double Work(const std::vector<Index>* coordinates) const override;
  [[nodiscard]] int PointsPerPass(double work) const override;
  void Narrow(std::span<const Index> columns) override;
  std::vector<LossSums> Answer(std::span<const Question> questions, bool on_all_columns) override;

 private:
  enum Copy { kPacked, kCandidates, kWorkingSet };

  [[nodiscard]] Request::Head HeadFor(Request::Topic topic) const;
  [[nodiscard]] int PartsFor(std::int64_t reply_bytes) const;
  [[nodiscard]] std::vector<Index> WithIntercept(std::span<const Index> places) const;
  Totals Ask(Copy copy, const Request& request);

  const Cluster& cluster_;
  Loss loss_;
  Totals::Counts counts_;
  double total_weight_ = 0;
  std::vector<LabelTotal> labels_;
  std::vector<Index> column_sizes_;
  // Each coordinate's place in a copy. Frequent columns lie together there, to share cache lines.
  std::vector<Index> places_;
  std::vector<Index> narrow_places_;
  bool is_packed_copy_kept_ = true;
};

}  // namespace sparsel1
