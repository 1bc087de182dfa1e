#include "cluster/remote_rows.h"

#include <numeric>

#include "cluster/wire.h"
#include "objective/row_kernel.h"
#include "sparsel1/text.h"
#include "support/sort.h"

namespace sparsel1 {
namespace {

// Starting a round's tasks and hearing from them, in visits to a non-zero.
constexpr double kWorkPerRound = 2e7;

// For each of `size` items, how many come before it in order of key(item), a number below 2^32.
template <class Key>
std::vector<Index> Ranks(std::size_t size, Key key) {
  std::vector<std::uint64_t> sorted(size);
  for (std::size_t k = 0; k < size; ++k)
    sorted[k] = static_cast<std::uint64_t>(key(static_cast<Index>(k))) << 32U | k;
  RadixSort(std::span(sorted), std::identity());
  std::vector<Index> ranks(size);
  for (std::size_t k = 0; k < size; ++k)
    ranks[static_cast<std::uint32_t>(sorted[k])] = static_cast<Index>(k);
  return ranks;
}

void RequireTwoClasses(const std::vector<LabelTotal>& classes) {
  if (classes.size() == 2) return;
  std::string list;
  for (const LabelTotal& each : classes) {
    list += (list.empty() ? "" : ", ") + FormatNumber(each.label) + " (" +
            std::to_string(each.num_rows) + (each.num_rows == 1 ? " row)" : " rows)");
  }
  std::string phrase = classes.size() == 1 ? "have only the label " : "have the labels ";
  if (classes.size() >= Totals::kMaxLabels) phrase = "have labels that include ";
  throw DataError("the logistic loss on a cluster needs two classes, but the rows with weight " +
                  phrase + list);
}

}  // namespace

RemoteRows::RemoteRows(const Cluster& cluster, Loss loss, bool has_intercept)
    : PassSource(has_intercept), cluster_(cluster), loss_(loss) {
  Totals totals;
  totals.AddWritten(cluster.obey(
      {Order::Kind::kReply, kPacked, Request{HeadFor(Request::Topic::kLabels)}.Write()}));
  counts_ = totals.counts;
  total_weight_ = totals.all.weight;
  if (counts_.num_rows == 0) throw DataError("there are no rows");
  if (total_weight_ == 0) throw DataError("every row has weight 0");
  if (HasClasses(loss)) RequireTwoClasses(totals.classes);
  labels_ = HasClasses(loss) ? totals.classes : std::vector{totals.all};
}

Request::Head RemoteRows::HeadFor(Request::Topic topic) const {
  return {.topic = topic,
          .loss = loss_,
          .positive = labels_.empty() ? 0 : labels_.back().label,
          .first_feature = first_feature()};
}

int RemoteRows::PartsFor(std::int64_t reply_bytes) const {
  return static_cast<int>(1 + reply_bytes / cluster_.max_reply_bytes);
}

Totals RemoteRows::Ask(Copy copy, const Request& request) {
  Totals totals;
  totals.AddWritten(cluster_.obey({Order::Kind::kReply, copy, request.Write()}));
  if (totals.counts.num_rows != counts_.num_rows) {
    throw DataError("the rows changed during the fit, from " + std::to_string(counts_.num_rows) +
                    " to " + std::to_string(totals.counts.num_rows) +
                    "; their source has to give the same ones each time");
  }
  counts_.num_workers = totals.counts.num_workers;
  if (copy != kPacked && std::exchange(is_packed_copy_kept_, false))
    cluster_.obey({Order::Kind::kDrop, kPacked, {}});
  return totals;
}

Census RemoteRows::TakeCensus(double tally_unit, bool wants_moments) {
  Request request{HeadFor(Request::Topic::kCensus)};
  request.head.tally_unit = tally_unit;
  request.head.wants_moments = static_cast<std::int32_t>(wants_moments);
  const std::int64_t entry_bytes = sizeof(Census::Entry) + (wants_moments ? sizeof(Moments) : 0);
  const int num_parts =
      PartsFor(entry_bytes * std::min(cluster_.num_features, counts_.num_nonzeros));
  Census census;
  for (int part = 0; part < num_parts; ++part) {
    Range& window = request.head.window = EvenShare(cluster_.num_features + 1, part, num_parts);
    if (part + 1 == num_parts) window.end = std::numeric_limits<std::int64_t>::max();
    const Census more = Ask(kPacked, request).census;
    census.entries.insert(census.entries.end(), more.entries.begin(), more.entries.end());
    census.moments.insert(census.moments.end(), more.moments.begin(), more.moments.end());
  }
  RequireIntact(census.moments.size() == (wants_moments ? census.entries.size() : 0));
  for (const Census::Entry& entry : census.entries) {
    if (entry.feature >= 1 && entry.feature <= cluster_.num_features) continue;
    throw DataError("the rows have the feature " + std::to_string(entry.feature) +
                    ", but theirs have to be from 1 to " + std::to_string(cluster_.num_features));
  }
  return census;
}

std::vector<Index> RemoteRows::WithIntercept(std::span<const Index> places) const {
  std::vector<Index> shifted(first_feature());
  for (const Index place : places) shifted.push_back(first_feature() + place);
  return shifted;
}

void RemoteRows::Keep(std::span<const Census::Entry> candidates) {
  Request request{HeadFor(Request::Topic::kColumns)};
  for (const Census::Entry& entry : candidates) {
    request.columns.push_back(entry.feature);
    column_sizes_.push_back(entry.tally.count);
  }
  request.places =
      Ranks(column_sizes_.size(), [&](Index j) { return kMaxIndex - column_sizes_[j]; });
  cluster_.obey({Order::Kind::kNarrow, kCandidates, request.Write()});
  places_ = WithIntercept(request.places);
}

double RemoteRows::Work(const std::vector<Index>* coordinates) const {
  constexpr std::int64_t kWorkPerCoordinate = 30;  // To send its weight, and to get its sums back.
  const std::int64_t size = coordinates != nullptr ? std::ssize(*coordinates) : num_coordinates();
  std::int64_t num_nonzeros = 0;
  for (std::int64_t k = first_feature(); k < size; ++k)
    num_nonzeros +=
        column_sizes_[(coordinates != nullptr ? (*coordinates)[k] : k) - first_feature()];
  const std::int64_t workers = std::max<std::int64_t>(counts_.num_workers, 1);
  return kWorkPerRound +
         WorkPerPass(num_nonzeros / workers, counts_.num_rows / workers, kWorkPerCoordinate * size);
}

// As many as cost no more than the round that they may save.
int RemoteRows::PointsPerPass(double work) const {
  constexpr double kMostPoints = 4;
  return static_cast<int>(std::min(1 + kWorkPerRound / (work - kWorkPerRound), kMostPoints));
}

void RemoteRows::Narrow(std::span<const Index> columns) {
  const auto source = [&](Index k) {
    return places_[first_feature() + columns[k]] - first_feature();
  };
  const std::vector<Index> ranks = Ranks(columns.size(), source);
  Request request{HeadFor(Request::Topic::kColumns)};
  request.columns.resize(ranks.size());
  request.places.resize(ranks.size());
  for (Index k = 0; k < std::ssize(ranks); ++k) request.columns[ranks[k]] = source(k);
  std::ranges::iota(request.places, 0);
  cluster_.obey({Order::Kind::kNarrow, kWorkingSet, request.Write()});
  narrow_places_ = WithIntercept(ranks);
}

std::vector<LossSums> RemoteRows::Answer(std::span<const Question> questions, bool on_all_columns) {
  Request request{HeadFor(Request::Topic::kSums)};
  const std::vector<Index>& in_copy = on_all_columns ? places_ : narrow_places_;
  const std::int64_t size = request.head.num_coordinates = std::ssize(in_copy);
  std::vector<int> widths;
  for (const auto& [loss, weights, places, wanted] : questions) {
    Request::Point& point = request.points.emplace_back(Request::Point{wanted, {}, {}});
    for (Eigen::Index k = 0; k < weights->size(); ++k) {
      if ((*weights)[k] == 0) continue;
      point.places.push_back(in_copy[places[k]]);
      point.weights.push_back((*weights)[k]);
    }
    widths.push_back(RowKernel::Width(wanted, first_feature()));
  }

  const std::int64_t total_width = std::accumulate(widths.begin(), widths.end(), 0);
  const int num_parts = PartsFor(std::int64_t{sizeof(double)} * total_width * size);
  std::vector<double> losses(questions.size());
  std::vector<Eigen::MatrixXd> tables;  // As RowKernel lays them out.
  tables.reserve(widths.size());
  for (const int width : widths) tables.emplace_back(width, size);
  for (int part = 0; part < num_parts; ++part) {
    const Range window = request.head.window = EvenShare(size, part, num_parts);
    const std::vector<double> sums = Ask(on_all_columns ? kCandidates : kWorkingSet, request).sums;
    RequireIntact(std::ssize(sums) == std::ssize(questions) + total_width * window.size());
    const double* next = sums.data();
    for (std::size_t k = 0; k < questions.size(); ++k) {
      losses[k] = *next++ / total_weight_;
      tables[k].middleCols(window.begin, window.size()) =
          Eigen::MatrixXd::Map(next, widths[k], window.size()) / total_weight_;
      next += widths[k] * window.size();
    }
  }

  std::vector<LossSums> answers;
  for (std::size_t k = 0; k < questions.size(); ++k) {
    const Eigen::MatrixXd table = std::move(tables[k]);
    answers.push_back(
        ToLossSums(losses[k], {table.data(), static_cast<std::size_t>(table.size())}, widths[k])
            .On(Select(in_copy, questions[k].places)));
  }
  return answers;
}

}  // namespace sparsel1
