#include "batch/newton/newton_engine.h"

#include <algorithm>
#include <iterator>

#include "batch/newton/gram.h"

namespace sparsel1 {

template <class Real>
NewtonEngine<Real>::NewtonEngine(const ColumnStore<Real>& columns, const RowLoss& loss,
                                 const Penalty& penalty, std::uint32_t seed, bool is_path,
                                 ThreadTeam& team)
    : columns_(columns),
      penalty_(penalty),
      is_path_(is_path),
      loss_kind_(loss.kind()),
      team_(team),
      margins_(columns, loss, team),
      sweep_(columns, penalty, seed) {}

// The head stays: its Gram matrix is as useful at a nearby point, or under another penalty.
template <class Real>
double NewtonEngine<Real>::StartAt(const Vector& weights) {
  weights_ = columns_.Centered(weights);
  previous_ = weights_;
  momentum_age_ = 0;
  active_ = head_;
  head_solver_.SetPenalties(HeadPenalties());
  objective_ = margins_.Reset(weights_) + penalty_.Value(weights_);
  return objective_;
}

template <class Real>
const Vector& NewtonEngine<Real>::weights() {
  if (columns_.CenteringShift(weights_) == 0) return weights_;
  uncentered_ = columns_.Uncentered(weights_);
  return uncentered_;
}

template <class Real>
std::vector<CoordinatePenalty> NewtonEngine<Real>::HeadPenalties() const {
  std::vector<CoordinatePenalty> penalties;
  penalties.reserve(head_.size());
  for (const Index j : head_) penalties.push_back(penalty_[j]);
  return penalties;
}

template <class Real>
Survey NewtonEngine<Real>::TakeSurvey() {
  // A path surveys often enough to pay for a sketch. The next penalty's violators should be exact
  // too.
  const auto negligible = [this](Index j) { return weights_[j] == 0 ? 0.95 * penalty_[j].l1 : 0; };
  Survey survey = ToSurvey(margins_.SumAllColumns(
      penalty_.has_intercept(), is_path_ ? negligible : std::function<double(Index)>()));
  if (loss_kind_ != Loss::kLogistic) survey.steepest_slope = margins_.SteepestSlope();
  return survey;
}

template <class Real>
void NewtonEngine<Real>::Focus(std::span<const Index> working_set) {
  std::erase_if(active_, [&](Index j) { return previous_[j] == 0 && !InHead(j); });
  working_set_.assign(working_set.begin(), working_set.end());
  std::vector<Index> merged;
  std::ranges::set_union(active_, working_set, std::back_inserter(merged));
  active_ = std::move(merged);
  SplitOffTail();
}

template <class Real>
void NewtonEngine<Real>::SplitOffTail() {
  std::vector<Index> tail;
  std::ranges::set_difference(active_, head_, std::back_inserter(tail));
  margins_.set_curvature_floor(tail.empty() ? 1e-3 : 0.25);  // Only a sweep lacks a line search.
  sweep_.SetCoordinates(std::move(tail));
}

template <class Real>
double NewtonEngine<Real>::ActivePenalty() const {
  double sum = 0;
  for (const Index j : active_) sum += penalty_[j].Value(weights_[j]);
  return sum;
}

template <class Real>
void NewtonEngine<Real>::ChooseHead() {
  constexpr std::int64_t kMaxSize = 2048;
  constexpr double kFreeWork = 1e6;
  constexpr double kLeastUsefulShare = 0.3;
  constexpr double kPassesPerHead = 12;
  std::erase_if(active_, [&](Index j) {
    return weights_[j] == 0 && previous_[j] == 0 && !std::ranges::binary_search(working_set_, j);
  });
  std::vector<std::int64_t> entries_of_first{0};
  const std::int64_t limit = std::min(std::ssize(active_), kMaxSize);
  for (std::int64_t k = 0; k < limit; ++k) {
    entries_of_first.push_back(entries_of_first.back() + columns_[active_[k]].size);
  }
  const auto cost = [&](std::int64_t size) {
    return GramWork(columns_.num_rows(), size, entries_of_first[size]) + 0.5 * std::pow(size, 3);
  };
  double num_active_entries = 0;
  for (const Index j : active_) num_active_entries += columns_[j].size;
  const double budget = std::max(kFreeWork, kPassesPerHead * num_active_entries);

  // A problem that has been slow to converge earns a true Newton step, at the price paid so far.
  std::int64_t size = limit;
  if (limit < std::ssize(active_) || cost(limit) > std::max(budget, RoutineWork())) {
    while (cost(size) > budget) --size;
    if (static_cast<double>(entries_of_first[size]) < kLeastUsefulShare * num_active_entries)
      size = 0;
  }
  size = std::max<std::int64_t>(size, penalty_.first_feature());
  head_.assign(active_.begin(), active_.begin() + size);
  past_heads_work_ +=
      head_solver_.work() + GramWork(columns_.num_rows(), size, entries_of_first[size]);
  const double iteration_work = num_active_entries + static_cast<double>(columns_.num_rows());
  // Along a path curvatures change slowly, and those of the squared loss not at all.
  const double path_lifetime = loss_kind_ == Loss::kSquared ? 20 : 12;
  const double lifetime = is_path_ ? path_lifetime : 2;
  head_expiry_ =
      RoutineWork() + std::max(lifetime * cost(size), size == 0 ? 4 * iteration_work : 0);
  SplitOffTail();
}

// A Gram matrix stays useful as the curvatures drift, since its null space does not depend on them.
template <class Real>
void NewtonEngine<Real>::FactorHead() {
  constexpr double kDamping = std::is_same_v<Real, float> ? 1e-8 : 1e-12;
  // Rows that are fitted well have next to no curvature, and can let a step fly past them. Once
  // that happens every row gets some more, which fades again because it overrates outliers.
  constexpr double kCautionAfterOvershoot = 0.03;
  constexpr double kNegligibleCaution = 1e-4;
  caution_ = head_overshot_ ? kCautionAfterOvershoot : caution_ / 3;
  if (caution_ < kNegligibleCaution || sweep_.empty()) caution_ = 0;
  const Column<Real> ones{.size = static_cast<Index>(columns_.num_rows())};
  const double extra_curvature =
      caution_ == 0 ? 0 : caution_ * SumColumn(ones, margins_.states()).curvature / ones.size;
  head_solver_ =
      QuadraticSolver(Gram(columns_, head_, margins_.states(), extra_curvature, team_), kDamping);
  head_solver_.SetPenalties(HeadPenalties());
  head_overshot_ = false;
}

// Moves to w + momentum (w − previous), except that no weight of the tail crosses or leaves zero.
// Returns the corrections that this exception makes. The head needs none, since its exact solve
// follows, and stopping one of its collinear columns alone would send the loss soaring.
template <class Real>
std::vector<WeightChange> NewtonEngine<Real>::Extrapolate(double momentum) {
  std::vector<WeightChange> corrections;
  for (const Index j : active_) {
    const double weight = weights_[j];
    const double ahead = weight + momentum * (weight - std::exchange(previous_[j], weight));
    const CoordinatePenalty term = penalty_[j];
    const bool crosses = ahead * weight <= 0 && ahead != 0 && term.l1 > 0 && !InHead(j);
    weights_[j] = crosses ? 0 : term.Confine(ahead);
    if (weights_[j] != ahead) corrections.push_back({j, weights_[j] - ahead});
  }
  margins_.Accept(momentum);
  return corrections;
}

// A Newton step on the head, halved until it helps. Returns the new loss.
template <class Real>
double NewtonEngine<Real>::ImproveHead(double loss, const Vector& gradient) {
  constexpr int kMaxHalvings = 30;
  const Vector start = weights_(head_);
  const Vector target = head_solver_.Minimize(start, gradient);
  double next_loss = loss;
  double share = 1;
  for (int halvings = 0; halvings <= kMaxHalvings; ++halvings) {
    std::vector<WeightChange> changes;
    double rise = 0;
    for (Eigen::Index k = 0; k < start.size(); ++k) {
      const Index j = head_[k];
      const double weight = penalty_[j].Confine(std::lerp(start[k], target[k], share));
      if (weight != weights_[j]) changes.push_back({j, weight - weights_[j]});
      weights_[j] = weight;
      rise += penalty_[j].Value(weight) - penalty_[j].Value(start[k]);
    }
    if (changes.empty()) break;
    next_loss = margins_.Move(changes);
    rise += next_loss - loss;
    if (rise <= 10 * std::numeric_limits<Real>::epsilon() * objective_) break;
    head_overshot_ = true;
    share /= halvings == 0 ? 2 : 4;
  }
  return next_loss;
}

// Halves the whole step until the objective falls, or else undoes it. Returns the objective.
template <class Real>
double NewtonEngine<Real>::Backtrack(double objective, int max_halvings) {
  for (int halvings = 0; !(objective < objective_); ++halvings) {
    const bool give_up = halvings == max_halvings;
    for (const Index j : active_) {
      weights_[j] = give_up ? previous_[j] : 0.5 * (previous_[j] + weights_[j]);
    }
    objective = margins_.ScaleStep(give_up ? 0 : 0.5) + ActivePenalty();
    if (give_up) return objective_;
  }
  return objective;
}

template <class Real>
StepResult NewtonEngine<Real>::Step() {
  constexpr double kMaxMomentum = 0.97;
  constexpr double kNearby = 1e-4;
  constexpr double kContraction = 0.05;
  const bool new_head = head_overshot_ || RoutineWork() >= head_expiry_;
  if (new_head) ChooseHead();
  const bool is_newton = new_head && sweep_.empty();
  // A path starts next to the optimum. There an old matrix that is nearly right needs no momentum,
  // and shows itself by a decrease that falls fast.
  const bool may_be_fresh = is_path_ && sweep_.empty() && momentum_age_ == 1 &&
                            last_decrease_ > 0 && last_decrease_ < kNearby * objective_;
  if (is_newton || may_be_fresh) momentum_age_ = 0;
  const double momentum = std::min(kMaxMomentum, momentum_age_ / (momentum_age_ + 3.0));
  ++momentum_age_;

  Vector gradient;
  double loss = margins_.Move(Extrapolate(momentum), head_, &gradient);
  if (new_head) FactorHead();
  if (!head_.empty()) loss = ImproveHead(loss, gradient);
  if (!sweep_.empty()) {
    margins_.BeginSweep();
    const double shift = sweep_.Run(weights_, margins_.states());
    loss = margins_.EndSweep(shift);
  }

  const double reached = loss + ActivePenalty();
  const bool fell = reached < objective_;
  const double objective = Backtrack(reached, momentum > 0 ? 1 : 20);
  const bool failed = !(objective < objective_);
  if (!fell) momentum_age_ = 0;
  if (failed) head_expiry_ = 0;
  const double decrease = std::exchange(objective_, objective) - objective;
  const bool contracts = may_be_fresh && decrease < kContraction * last_decrease_;
  last_decrease_ = may_be_fresh && !contracts ? 0 : decrease;
  const auto is_nonzero = [&](Index j) {
    return j >= penalty_.first_feature() && weights_[j] != 0;
  };
  return {.objective = objective_,
          .nonzeros = std::ranges::count_if(active_, is_nonzero),
          .exact = (is_newton || contracts) && !head_overshot_,
          .stalled = failed && new_head && momentum == 0};
}

template class NewtonEngine<float>;
template class NewtonEngine<double>;

}  // namespace sparsel1
