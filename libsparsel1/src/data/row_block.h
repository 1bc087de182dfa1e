#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sparsel1/matrix.h"

namespace sparsel1 {

struct Entry {
  FeatureId feature;
  double value;
};

inline bool IsValidEntry(std::int64_t feature, double value) {
  return feature >= 0 && std::abs(value) <= kMaxMagnitude;
}

// Throws the DataError for an entry of a caller's array that is not valid.
[[noreturn]] void RefuseEntry(const std::string& row, std::int64_t feature, double value);

// What normalising multiplies a row with this many non-zeros by.
inline double RowNormalizer(std::int64_t length) {
  return 1 / std::sqrt(std::max(static_cast<double>(length), 1.0));
}

// A few rows on their way in. A finished row is sorted and has no zeros and no repeats.
class RowBlock {
 public:
  // Adds to the row for as long as next(entry) gives one.
  template <class Source>
  void AddWhile(Source next) {
    Entry* out = storage_.data() + size_;
    Entry* limit = storage_.data() + storage_.size();
    for (Entry entry{}; next(entry);) {
      if (out == limit) [[unlikely]] {
        const std::size_t size = storage_.size();
        storage_.resize(2 * size + 16);
        out = storage_.data() + size;
        limit = storage_.data() + storage_.size();
      }
      if (entry.value == 0) continue;
      out->feature = entry.feature;
      out++->value = entry.value;
    }
    size_ = out - storage_.data();
  }
  void Add(FeatureId feature, double value) {
    if (size_ == storage_.size()) [[unlikely]]
      storage_.resize(2 * size_ + 16);
    storage_[size_] = {feature, value};
    size_ += static_cast<std::size_t>(value != 0);
  }
  // Returns whether a feature was repeated, in which case its values have been added up.
  bool EndRow();
  // For features that are known to differ. Only a matrix can take such a row.
  void EndUnsortedRow() { row_ends_.push_back(static_cast<std::int64_t>(size_)); }
  void Clear();

  [[nodiscard]] std::int64_t num_rows() const { return std::ssize(row_ends_); }
  [[nodiscard]] std::span<const Entry> entries() const { return {storage_.data(), size_}; }
  [[nodiscard]] const std::vector<std::int64_t>& row_ends() const { return row_ends_; }

 private:
  bool SortAndMerge(std::span<Entry> row);

  std::vector<Entry> storage_;
  std::size_t size_ = 0;
  std::vector<std::int64_t> row_ends_;
};

}  // namespace sparsel1
