#include "batch/newton/column_store.h"

#include <tsl/robin_map.h>

#include <array>

#include "support/hash.h"

namespace sparsel1 {
namespace {

// Two columns are twins if they are equal once each is divided by its L1 term. One of them can
// then do the work of both at the same price. Standardising makes twins of all that share one row.
template <class Real>
struct PricedColumn {
  Column<Real> column;
  double price;  // 0 unless its term is L1 alone.

  [[nodiscard]] double operator[](Index k) const {
    return (column.values == nullptr ? 1.0 : column.values[k]) / price;
  }

  [[nodiscard]] std::uint64_t Fingerprint() const {
    const std::array ends = {static_cast<float>((*this)[0]),
                             static_cast<float>((*this)[column.size - 1])};
    const std::uint64_t of_ends = XXH3_64bits(ends.data(), sizeof ends);
    return column.rows == nullptr ? of_ends
                                  : of_ends + XXH3_64bits(column.rows, column.size * sizeof(Index));
  }

  [[nodiscard]] bool IsTwinOf(const PricedColumn& other) const {
    constexpr double kRounding = 1e-13;
    if (price == 0 || other.price == 0 || column.size != other.column.size ||
        (column.rows == nullptr) != (other.column.rows == nullptr)) {
      return false;
    }
    for (Index k = 0; k < column.size; ++k) {
      if ((column.rows != nullptr && column.rows[k] != other.column.rows[k]) ||
          !(std::abs((*this)[k] - other[k]) <= kRounding * std::abs(other[k]))) {
        return false;
      }
    }
    return true;
  }
};

}  // namespace

template <class Real>
ColumnStore<Real>::ColumnStore(const RowMatrix& matrix, Candidates candidates, const RowLoss& loss,
                               const Penalty& penalty, ThreadTeam& team)
    : num_rows_(matrix.num_rows()), first_feature_(penalty.first_feature()) {
  const auto* constant = std::get_if<ConstantValues>(&matrix.values);
  if (constant != nullptr) constant_ = constant->value;
  const Index num_whole = LayOut(candidates, constant == nullptr);
  Transpose(matrix, candidates, num_whole, team);
  candidates = {};
  if (penalty.usual().l2 == 0 && !penalty.usual().is_bounded()) DropTwins(penalty, team);
  if (penalty.has_intercept()) Center(loss, team);
  for (Index j = 0; j < size(); ++j) num_entries_ += (*this)[j].size;
  CutIntoTiles(team);
}

// Returns how many candidates are stored whole.
template <class Real>
Index ColumnStore<Real>::LayOut(const Candidates& candidates, bool has_values) {
  const auto num_candidates = static_cast<Index>(candidates.columns.size());
  sources_.resize(first_feature_ + num_candidates);
  extents_.Extend(size());
  Index num_whole = 0;
  std::int64_t end = 0;
  for (Index k = 0; k < num_candidates; ++k) {
    Index count = 0;
    for (const Buffer<Index>& counts : candidates.counts) count += counts[k];
    if (has_values && num_whole == k && count > num_rows_ / 2) {
      count = static_cast<Index>(num_rows_);
      ++num_whole;
    }
    sources_[first_feature_ + k] = first_feature_ + candidates.columns[k];
    extents_[first_feature_ + k] = {end, count};
    end += count;
  }
  num_whole_entries_ = num_whole * num_rows_;
  rows_.Extend(end - num_whole_entries_);
  values_.Extend(has_values ? end : 0);
  return num_whole;
}

template <class Real>
void ColumnStore<Real>::Transpose(const RowMatrix& matrix, const Candidates& candidates,
                                  Index num_whole, ThreadTeam& team) {
  constexpr int kBatch = 1024;
  const Buffer<Index> positions = PositionsPlusOne(candidates.columns, matrix.num_columns);
  const auto num_parts = static_cast<int>(candidates.counts.size());
  team.Run(num_parts, [&](int part) {
    Buffer<std::int64_t> cursors(std::ssize(candidates.columns));
    for (Index k = 0; k < cursors.size(); ++k) {
      cursors[k] = extents_[first_feature_ + k].begin;
      for (int before = 0; before < part && k >= num_whole; ++before) {
        cursors[k] += candidates.counts[before][k];
      }
    }
    // Each of the three hops, to the position, the cursor and the target, misses the cache. In
    // separate loops over a batch, their misses overlap.
    std::array<Move, kBatch> moves{};
    int num_moves = 0;
    const auto flush = [&] {
      team.ThrowIfStopped();
      Place(std::span(moves).first(std::exchange(num_moves, 0)), cursors, num_whole);
    };
    const Range rows = matrix.RowShare(part, num_parts);
    matrix.VisitValues([&](auto value) {
      for (std::int64_t row = rows.begin; row < rows.end; ++row) {
        const std::int64_t end = matrix.offsets[row + 1];
        for (std::int64_t k = matrix.offsets[row]; k < end;) {
          const std::int64_t stop = std::min(end, k + kBatch - num_moves);
          int count = num_moves;
          for (; k < stop; ++k) {
            const Index position = positions[matrix.columns[k]];
            moves[count] = {position - 1, static_cast<Index>(row), static_cast<Real>(value[k])};
            count += static_cast<int>(position != 0);
          }
          num_moves = count;
          if (num_moves > kBatch / 2) flush();
        }
      }
    });
    flush();
  });
}

template <class Real>
void ColumnStore<Real>::Place(std::span<Move> moves, Buffer<std::int64_t>& cursors,
                              Index num_whole) {
  constexpr std::size_t kLookAhead = 16;
  for (Move& move : moves) {
    std::int64_t& cursor = cursors[move.target];
    move.target = move.target < num_whole ? cursor + move.row : cursor++;
  }
  const bool has_values = values_.size() > 0;
  for (std::size_t m = 0; m < moves.size(); ++m) {
    const std::int64_t target = moves[m].target;
    if (target >= num_whole_entries_) rows_[target - num_whole_entries_] = moves[m].row;
    if (has_values) values_[target] = moves[m].value;
    const std::int64_t ahead = moves[std::min(m + kLookAhead, moves.size() - 1)].target;
    __builtin_prefetch(rows_.data() + std::max<std::int64_t>(ahead - num_whole_entries_, 0));
    if (has_values) __builtin_prefetch(values_.data() + ahead);
  }
}

template <class Real>
void ColumnStore<Real>::DropTwins(const Penalty& penalty, ThreadTeam& team) {
  const auto priced = [&](Index j) {
    const CoordinatePenalty term = penalty[sources_[j]];
    return PricedColumn<Real>{(*this)[j], term.is_bounded() ? 0 : term.l1};
  };
  const std::int64_t work = rows_.size() + values_.size() + 50 * std::int64_t{size()};
  Buffer<std::uint64_t> fingerprints(size());
  team.Interleave({first_feature_, size()}, work, [&](Range run) {
    for (auto j = static_cast<Index>(run.begin); j < run.end; ++j) {
      fingerprints[j] = priced(j).Fingerprint();
    }
  });
  const int num_parts = team.PartsFor(work);
  std::vector<std::vector<Index>> twins(num_parts);
  team.Run(num_parts, [&](int part) {
    tsl::robin_map<std::uint64_t, Index> first_with;
    first_with.reserve(size() / num_parts);
    for (Index j = first_feature_; j < size(); ++j) {
      const auto owner = static_cast<int>(((fingerprints[j] >> 32U) * num_parts) >> 32U);
      if (owner != part) continue;
      const Index first = first_with.try_emplace(fingerprints[j], j).first->second;
      if (first != j && priced(first).IsTwinOf(priced(j))) twins[part].push_back(j);
    }
  });
  constexpr Index kDropped = -1;
  for (const std::vector<Index>& found : twins) {
    for (const Index j : found) sources_[j] = kDropped;
  }
  Index num_kept = 0;
  for (Index j = 0; j < size(); ++j) {
    if (sources_[j] != kDropped) extents_[num_kept++] = extents_[j];
  }
  std::erase(sources_, kDropped);
}

template <class Real>
void ColumnStore<Real>::Center(const RowLoss& loss, ThreadTeam& team) {
  Index end = first_feature_;
  while (end < size() && extents_[end].begin < num_whole_entries_) ++end;
  centers_.resize(end);
  team.Split(end - first_feature_, num_whole_entries_, [&](Range share) {
    for (std::int64_t j = first_feature_ + share.begin; j < first_feature_ + share.end; ++j) {
      Real* values = values_.data() + extents_[j].begin;
      double sum = 0;
      for (std::int64_t row = 0; row < num_rows_; ++row) sum += loss.weight(row) * values[row];
      const auto center = static_cast<Real>(sum / static_cast<double>(num_rows_));
      for (std::int64_t row = 0; row < num_rows_; ++row) values[row] -= center;
      centers_[j] = center;
    }
  });
}

template <class Real>
const ColumnSketch& ColumnStore<Real>::Sketch(ThreadTeam& team) const {
  constexpr Index kLeastColumns = 100;
  // Beyond that, its error bound is rarely small enough.
  constexpr std::int64_t kMostRows = 200'000;
  std::call_once(sketch_made_, [&] {
    const auto num_whole = static_cast<Index>(num_whole_entries_ / num_rows_);
    if (num_whole >= kLeastColumns && num_rows_ <= kMostRows)
      sketch_ = ColumnSketch(values_.data(), num_rows_, num_whole, team);
  });
  return sketch_;
}

template <class Real>
void ColumnStore<Real>::CutIntoTiles(ThreadTeam& team) {
  // Small tiles fit the first-level cache, but very many would leave few columns long enough.
  const std::int64_t tile_rows = std::clamp<std::int64_t>(num_rows_ / 80, 4096, 16384);
  constexpr std::int64_t kLeastEntriesPerTile = 16;
  constexpr Index kMaxTiled = 4096;
  const int num_parts = team.PartsFor(num_entries_ + 8 * num_rows_);
  num_tiles_ = num_parts * static_cast<int>((num_rows_ - 1) / (num_parts * tile_rows) + 1);
  while (num_tiled_ < std::min(size(), kMaxTiled) &&
         (*this)[num_tiled_].size >= kLeastEntriesPerTile * num_tiles_) {
    ++num_tiled_;
  }
  tile_starts_.Extend(std::int64_t{num_tiles_ + 1} * num_tiled_);
  team.Split(num_tiles_, 100 * tile_starts_.size(), [&](Range tiles) {
    for (Index j = 0; j < num_tiled_; ++j) {
      const Column<Real> column = (*this)[j];
      Index start = column.CountBefore(Tile(static_cast<int>(tiles.begin)).begin);
      for (auto tile = static_cast<int>(tiles.begin); tile < tiles.end; ++tile) {
        start += column.Slice(start, column.size).CountBefore(Tile(tile).end);
        tile_starts_[std::int64_t{tile + 1} * num_tiled_ + j] = start;
      }
    }
  });
}

template class ColumnStore<float>;
template class ColumnStore<double>;

}  // namespace sparsel1
