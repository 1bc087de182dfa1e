#pragma once

#include <vector>

#include "data/row_matrix.h"
#include "sparsel1/dataset.h"

namespace sparsel1 {

// items[k] ← items[kept[k]], for ascending `kept`.
template <class Item>
void KeepOnly(std::span<const Index> kept, std::vector<Item>& items) {
  for (std::size_t k = 0; k < kept.size(); ++k) items[k] = items[kept[k]];
  items.resize(kept.size());
}

// The rows on the stable set alone, with every feature's values brought to within ±1.
class ScaledRows {
 public:
  struct Entry {
    Index feature;
    float value;
  };
  // The value is (x − center) · factor.
  struct Source {
    Index column;
    double center;
    double factor;
    double mean_square;  // Of the values, over all rows.
  };

  // Takes the columns that vary and occur in at least `min_rows` rows of positive weight. With
  // `centered`, those that are more than half full lose their mean, which SGD is slow to see past.
  ScaledRows(const Dataset& data, std::int64_t min_rows, bool centered);

  [[nodiscard]] std::int64_t num_rows() const { return offsets_.size() - 1; }
  [[nodiscard]] std::int64_t num_entries() const { return offsets_[num_rows()]; }
  [[nodiscard]] Index num_features() const { return static_cast<Index>(sources_.size()); }
  [[nodiscard]] const Source& source(Index feature) const { return sources_[feature]; }
  [[nodiscard]] std::span<const Entry> operator[](std::int64_t row) const {
    return {entries_.data() + offsets_[row], entries_.data() + offsets_[row + 1]};
  }
  void PrefetchOffset(std::int64_t row) const { __builtin_prefetch(offsets_.data() + row); }

  // Feature kept[k] becomes feature k, and the others go.
  void Keep(std::span<const Index> kept);

 private:
  std::vector<Source> sources_;
  Buffer<std::int64_t> offsets_{1};
  Buffer<Entry> entries_;
};

}  // namespace sparsel1
