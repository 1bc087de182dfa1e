#include "cluster/block.h"
#include "cluster/request.h"
#include "cluster/totals.h"
#include "cluster/wire.h"
#include "objective/row_kernel.h"
#include "sparsel1/cluster.h"

namespace sparsel1 {

class Reply::State {
 public:
  explicit State(Request request) : request_(std::move(request)) {}

  void AddBlock(const Block& block) {
    AddCount(totals_.counts.num_rows, block.num_given_rows);
    AddCount(totals_.counts.num_nonzeros, block.matrix.num_nonzeros());
    totals_.counts.num_workers = std::max<std::int64_t>(totals_.counts.num_workers, 1);
    if (block.labels.empty()) return;
    if (head().topic == Request::Topic::kLabels) AddLabels(block);
    if (head().topic == Request::Topic::kCensus) AddCensus(block);
    if (head().topic == Request::Topic::kSums) AddSums(block);
  }

  void AddReply(std::string_view reply) {
    Settle();
    totals_.AddWritten(reply);
  }

  std::string Serialize() {
    Settle();
    return totals_.Write();
  }

  std::string Narrow(const Block& block) {
    const RowMatrix& matrix = block.matrix;
    const std::vector<Index>& kept = request_.columns;
    if (!matrix.features.empty() || !positions_are_by_feature_ ||
        positions_.size() < matrix.num_columns) {
      positions_ = Buffer<Index>(matrix.num_columns);
      positions_are_by_feature_ = matrix.features.empty();
      auto next = kept.begin();
      for (Index column = 0; column < matrix.num_columns; ++column) {
        const FeatureId feature = matrix.FeatureOf(column);
        while (next != kept.end() && std::cmp_less(*next, feature)) ++next;
        if (next != kept.end() && std::cmp_equal(*next, feature))
          positions_[column] = request_.places[next - kept.begin()] + 1;
      }
    }
    return block.Write(matrix.MoveColumns(positions_, static_cast<Index>(kept.size()), alone_));
  }

 private:
  [[nodiscard]] const Request::Head& head() const { return request_.head; }

  void AddLabels(const Block& block) {
    for (std::size_t row = 0; row < block.labels.size(); ++row) {
      const LabelTotal one{block.labels[row], block.weights.empty() ? 1 : block.weights[row], 1};
      totals_.AddToAll(one);
      if (HasClasses(head().loss)) totals_.AddLabel(one);
    }
  }

  void AddCensus(const Block& block) {
    const RowMatrix& matrix = block.matrix;
    const Range rows{0, matrix.num_rows()};
    const Buffer<Tally> tallies = TallyRows(matrix, block.LossOf(head().loss, head().positive),
                                            rows, head().tally_unit / block.MeanWeight(), alone_);
    Buffer<Moments> moments(head().wants_moments != 0 ? matrix.num_columns : 0);
    if (moments.size() > 0) AddMoments(matrix, rows, block.weights, moments.data());
    Census own;
    for (Index column = 0; column < matrix.num_columns; ++column) {
      const FeatureId feature = matrix.FeatureOf(column);
      if (tallies[column].count == 0 || std::cmp_less(feature, head().window.begin) ||
          std::cmp_greater_equal(feature, head().window.end))
        continue;
      own.entries.push_back(
          {static_cast<Index>(std::min<FeatureId>(feature, kMaxIndex + 1)), tallies[column]});
      if (moments.size() > 0) own.moments.push_back(moments[column]);
    }
    // Merging lists of like size keeps the work near linear.
    while (!censuses_.empty() && censuses_.back().entries.size() <= 2 * own.entries.size()) {
      own += censuses_.back();
      censuses_.pop_back();
    }
    censuses_.push_back(std::move(own));
  }

  void AddSums(const Block& block) {
    RequireIntact(head().first_feature + std::int64_t{block.matrix.num_columns} ==
                  head().num_coordinates);
    for (std::size_t k = kernels_.size(); k < request_.points.size(); ++k) {
      const Request::Point& point = request_.points[k];
      Buffer<double>& weights = weights_.emplace_back(head().num_coordinates);
      for (std::size_t i = 0; i < point.places.size(); ++i)
        weights[point.places[i]] = point.weights[i];
      kernels_.emplace_back(weights, head().first_feature, point.wanted);
    }
    const RowLoss loss = block.LossOf(head().loss, head().positive);
    const double mean_weight = block.MeanWeight();
    for (RowKernel& kernel : kernels_)
      kernel.Add(block.matrix, {0, loss.num_rows()}, loss, mean_weight);
  }

  // Moves what the blocks gave into the totals.
  void Settle() {
    for (; !censuses_.empty(); censuses_.pop_back()) totals_.census += censuses_.back();
    if (kernels_.empty()) return;
    std::vector<double> own;
    for (std::size_t k = 0; k < kernels_.size(); ++k) {
      const int width = RowKernel::Width(request_.points[k].wanted, head().first_feature);
      const double* sums = kernels_[k].sums().data();
      own.push_back(kernels_[k].loss());
      own.insert(own.end(), sums + width * head().window.begin, sums + width * head().window.end);
    }
    kernels_.clear();
    weights_.clear();
    totals_.AddSums(own);
  }

  Request request_;
  ThreadTeam alone_{1};
  Totals totals_;
  std::vector<Census> censuses_;  // Each is less than half as long as the one before.
  std::vector<Buffer<double>> weights_;
  std::vector<RowKernel> kernels_;
  // For the last block that was narrowed. Those whose columns are their features share them.
  Buffer<Index> positions_;
  bool positions_are_by_feature_ = false;
};

Reply::Reply(std::string_view request)
    : state_(std::make_unique<State>(request.empty() ? Request() : Request::Read(request))) {}

Reply::~Reply() = default;

void Reply::AddBlock(std::string_view block) { state_->AddBlock(Block::Read(block)); }

void Reply::AddReply(std::string_view reply) { state_->AddReply(reply); }

std::string Reply::Serialize() { return state_->Serialize(); }

std::string Reply::Narrow(std::string_view block) { return state_->Narrow(Block::Read(block)); }

}  // namespace sparsel1
