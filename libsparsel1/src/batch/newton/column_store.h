#pragma once

#include <mutex>
#include <vector>

#include "batch/newton/column_sketch.h"
#include "batch/screening.h"
#include "objective/row_sums.h"

namespace sparsel1 {

// The candidates by column, one coordinate each, after the intercept's column of ones.
//
// Columns that are more than half full are stored whole and, given an intercept, centred. Under a
// pure L1 penalty identical columns are interchangeable, so only the first is kept.
// The rows are cut into tiles that fit the cache, for work on many long columns at once.
template <class Real>
class ColumnStore {
 public:
  ColumnStore(const RowMatrix& matrix, Candidates candidates, const RowLoss& loss,
              const Penalty& penalty, ThreadTeam& team);

  [[nodiscard]] Index size() const { return static_cast<Index>(sources_.size()); }
  [[nodiscard]] Index first_feature() const { return first_feature_; }
  [[nodiscard]] std::int64_t num_rows() const { return num_rows_; }
  [[nodiscard]] std::int64_t num_entries() const { return num_entries_; }
  // Each coordinate's number among all of the matrix's, where the intercept is first too.
  [[nodiscard]] const std::vector<Index>& sources() const { return sources_; }
  // What centring the columns adds to the intercept.
  [[nodiscard]] double CenteringShift(const Vector& weights) const {
    const std::int64_t size = std::ssize(centers_);
    return Eigen::Map<const Vector>(centers_.data(), size).dot(weights.head(size));
  }
  [[nodiscard]] Vector Centered(Vector weights) const {
    if (first_feature_ > 0) weights[0] += CenteringShift(weights);
    return weights;
  }
  [[nodiscard]] Vector Uncentered(Vector weights) const {
    if (first_feature_ > 0) weights[0] -= CenteringShift(weights);
    return weights;
  }

  [[nodiscard]] Column<Real> operator[](Index j) const {
    if (j < first_feature_) return {.size = static_cast<Index>(num_rows_)};
    const Extent extent = extents_[j];
    return {.rows = extent.begin < num_whole_entries_
                        ? nullptr
                        : rows_.data() + (extent.begin - num_whole_entries_),
            .values = values_.size() == 0 ? nullptr : values_.data() + extent.begin,
            .size = extent.size,
            .constant = constant_};
  }

  // Its position for a coordinate is WholePosition. It is made on first use, and is empty unless
  // the data has many dense columns.
  [[nodiscard]] const ColumnSketch& Sketch(ThreadTeam& team) const;

  [[nodiscard]] std::int64_t WholePosition(Index j) const { return extents_[j].begin / num_rows_; }

  void PrefetchExtent(Index j) const { __builtin_prefetch(extents_.data() + j); }

  [[nodiscard]] int num_tiles() const { return num_tiles_; }
  [[nodiscard]] Range Tile(int tile) const { return EvenShare(num_rows_, tile, num_tiles_); }
  // The first coordinates are long enough to be worth visiting tile by tile.
  [[nodiscard]] Index num_tiled() const { return num_tiled_; }
  [[nodiscard]] Column<Real> InTile(Index j, int tile) const {
    const Column<Real> column = (*this)[j];
    if (j >= num_tiled_) {
      return column.Slice(column.CountBefore(Tile(tile).begin), column.CountBefore(Tile(tile).end));
    }
    const Index* starts = tile_starts_.data() + std::int64_t{tile} * num_tiled_ + j;
    return column.Slice(starts[0], starts[num_tiled_]);
  }

 private:
  struct Extent {
    std::int64_t begin;
    Index size;
  };

  struct Move {
    std::int64_t target;  // First the candidate, then its next free entry.
    Index row;
    Real value;
  };

  Index LayOut(const Candidates& candidates, bool has_values);
  void Transpose(const RowMatrix& matrix, const Candidates& candidates, Index num_whole,
                 ThreadTeam& team);
  void Place(std::span<Move> moves, Buffer<std::int64_t>& cursors, Index num_whole);
  void DropTwins(const Penalty& penalty, ThreadTeam& team);
  void Center(const RowLoss& loss, ThreadTeam& team);
  void CutIntoTiles(ThreadTeam& team);

  std::int64_t num_rows_;
  Index first_feature_;
  std::vector<Index> sources_;
  Buffer<Extent> extents_;
  std::int64_t num_entries_ = 0;
  std::int64_t num_whole_entries_ = 0;  // They come first, and have no part in rows_.
  Buffer<Index> rows_;
  Buffer<Real> values_;
  double constant_ = 1;
  std::vector<double> centers_;  // Subtracted from the first few columns.

  mutable std::once_flag sketch_made_;
  mutable ColumnSketch sketch_;

  int num_tiles_ = 1;
  Index num_tiled_ = 0;
  Buffer<Index> tile_starts_;
};

}  // namespace sparsel1
