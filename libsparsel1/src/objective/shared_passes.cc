#include "objective/shared_passes.h"

#include <future>

namespace sparsel1 {

class SharedPasses::View final : public RowSums {
 public:
  View(SharedPasses& passes, const RowLoss& loss, Subset subset)
      : passes_(passes),
        loss_(loss),
        subset_(std::move(subset)),
        work_(source().Work(subset_.get())) {}

  [[nodiscard]] Index num_coordinates() const override {
    return subset_ ? static_cast<Index>(subset_->size()) : source().num_coordinates();
  }
  [[nodiscard]] double work_per_pass() const override { return work_; }
  [[nodiscard]] int points_per_pass() const override { return source().PointsPerPass(work_); }
  [[nodiscard]] LossSums Evaluate(const Vector& weights, Derivatives wanted) const override {
    return std::move(EvaluateEach({&weights, 1}, wanted).front());
  }
  [[nodiscard]] std::vector<LossSums> EvaluateEach(std::span<const Vector> points,
                                                   Derivatives wanted) const override {
    return passes_.Ask({loss_, subset_, points, wanted});
  }
  [[nodiscard]] std::function<double(double)> LossAlong(const Vector& start,
                                                        const Vector& direction) const override {
    const auto widen = [&](const Vector& own) {
      return subset_ ? Scatter(own, *subset_, source().num_coordinates()) : own;
    };
    if (auto quick = source().LossAlong(loss_, widen(start), widen(direction))) return quick;
    return [this, start, direction](double step) {
      return Evaluate(start + step * direction, Derivatives::kNone).loss;
    };
  }
  [[nodiscard]] std::unique_ptr<RowSums> Restrict(
      std::span<const Index> coordinates) const override {
    std::vector<Index> subset = subset_ ? Select(*subset_, coordinates)
                                        : std::vector(coordinates.begin(), coordinates.end());
    return std::make_unique<View>(passes_, loss_,
                                  std::make_shared<const std::vector<Index>>(std::move(subset)));
  }

 private:
  [[nodiscard]] const PassSource& source() const { return *passes_.source_; }

  SharedPasses& passes_;
  const RowLoss& loss_;
  Subset subset_;
  double work_;
};

std::unique_ptr<RowSums> SharedPasses::RowsFor(const RowLoss& loss) {
  return std::make_unique<View>(*this, loss, nullptr);
}

void SharedPasses::Run(int count, const std::function<void(int)>& fit) {
  const auto leave = [&](int num_leaving) {
    const std::scoped_lock lock(mutex_);
    num_running_ -= num_leaving;
    AnswerIfAllWait();
  };
  ForEachBlock({0, count}, kMaxFits, [&](Range wave) {
    num_running_ = static_cast<int>(wave.size());
    std::vector<std::future<void>> fits;
    fits.reserve(wave.size());
    const auto run = [&](int number) {
      const std::shared_ptr<void> seat(nullptr, [&](void* /*nothing*/) { leave(1); });
      fit(number);
    };
    try {
      for (auto k = static_cast<int>(wave.begin); k < wave.end; ++k)
        fits.push_back(std::async(std::launch::async, run, k));
    } catch (const std::exception&) {
      leave(static_cast<int>(wave.size() - std::ssize(fits)));
      throw;
    }
    for (std::future<void>& each : fits) each.get();
  });
}

std::vector<LossSums> SharedPasses::Ask(Request request) {
  std::unique_lock lock(mutex_);
  waiting_.push_back(&request);
  AnswerIfAllWait();
  answered_.wait(lock, [&] { return !request.sums.empty() || request.error; });
  if (request.error) std::rethrow_exception(request.error);
  return std::move(request.sums);
}

// A pass over all columns serves everyone. It waits until half of the fits need it.
void SharedPasses::AnswerIfAllWait() {
  if (waiting_.empty() || std::ssize(waiting_) < num_running_) return;
  const auto on_subsets =
      std::ranges::partition(waiting_, [](const Request* request) { return !request->subset; });
  const bool on_all_columns = 2 * on_subsets.size() <= waiting_.size();
  const std::span<Request*> served(on_all_columns ? waiting_.begin() : on_subsets.begin(),
                                   waiting_.end());
  try {
    Answer(served, on_all_columns);
  } catch (...) {
    for (Request* request : served) request->error = std::current_exception();
  }
  waiting_.resize(waiting_.size() - served.size());
  answered_.notify_all();
}

// Copies the columns that the requests need, unless the last copy has them and few others.
void SharedPasses::Compact(std::span<Request* const> requests) {
  const auto is_known = [&](const Request* request) {
    return std::ranges::count(compact_subsets_, request->subset) > 0;
  };
  if (std::ranges::all_of(requests, is_known)) return;
  std::vector<char> is_needed(source_->num_coordinates());
  compact_places_.resize(is_needed.size());
  compact_subsets_.clear();
  bool has_all = true;
  for (const Request* request : requests) {
    compact_subsets_.push_back(request->subset);
    for (const Index j : *request->subset) {
      is_needed[j] = 1;
      has_all &= compact_places_[j] > 0;
    }
  }
  if (has_all && num_compact_columns_ >= 0 &&
      2 * std::ranges::count(is_needed, 1) > num_compact_columns_)
    return;
  const Index first_feature = source_->first_feature();
  std::vector<Index> columns;
  for (Index j = 0, size = 0; j < std::ssize(is_needed); ++j) {
    compact_places_[j] = j < first_feature || is_needed[j] != 0 ? ++size : 0;
    if (j >= first_feature && is_needed[j] != 0) columns.push_back(j - first_feature);
  }
  source_->Narrow(columns);
  num_compact_columns_ = std::ssize(columns);
}

void SharedPasses::Answer(std::span<Request* const> requests, bool on_all_columns) {
  if (!on_all_columns) Compact(requests);
  std::vector<std::vector<Index>> places;
  places.reserve(requests.size());
  std::vector<PassSource::Question> questions;
  for (const Request* request : requests) {
    std::vector<Index>& own = places.emplace_back(request->points.front().size());
    for (Index k = 0; k < std::ssize(own); ++k) {
      const Index j = request->subset ? (*request->subset)[k] : k;
      own[k] = on_all_columns ? j : compact_places_[j] - 1;
    }
    for (const Vector& weights : request->points)
      questions.push_back({&request->loss, &weights, own, request->wanted});
  }
  std::vector<LossSums> sums = source_->Answer(questions, on_all_columns);
  auto next = std::make_move_iterator(sums.begin());
  for (Request* request : requests) {
    request->sums.assign(next, next + std::ssize(request->points));
    next += std::ssize(request->points);
  }
}

}  // namespace sparsel1
