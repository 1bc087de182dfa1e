#include "data/row_block.h"

#include <algorithm>
#include <tuple>

#include "sparsel1/error.h"
#include "sparsel1/text.h"

namespace sparsel1 {

void RefuseEntry(const std::string& row, std::int64_t feature, double value) {
  throw DataError(row + ", feature " + std::to_string(feature) +
                  (feature < 0 ? ": a feature's index cannot be negative"
                               : ": the value must be finite and within ±" +
                                     FormatNumber(kMaxMagnitude) + ", got " + FormatNumber(value)));
}

bool RowBlock::EndRow() {
  const std::span<Entry> row =
      std::span(storage_).first(size_).subspan(row_ends_.empty() ? 0 : row_ends_.back());
  const bool in_order =
      std::ranges::adjacent_find(row, std::greater_equal(), &Entry::feature) == row.end();
  const bool repeated = !in_order && SortAndMerge(row);
  row_ends_.push_back(static_cast<std::int64_t>(size_));
  return repeated;
}

void RowBlock::Clear() {
  size_ = 0;
  row_ends_.clear();
}

bool RowBlock::SortAndMerge(std::span<Entry> row) {
  std::ranges::sort(row, [](const Entry& a, const Entry& b) {
    return std::tie(a.feature, a.value) < std::tie(b.feature, b.value);
  });
  bool repeated = false;
  auto out = row.begin();
  for (auto in = row.begin(); in != row.end();) {
    Entry sum = *in;
    for (++in; in != row.end() && in->feature == sum.feature; ++in) {
      sum.value += in->value;
      repeated = true;
    }
    if (sum.value != 0) *out++ = sum;
  }
  size_ -= row.end() - out;
  return repeated;
}

}  // namespace sparsel1
