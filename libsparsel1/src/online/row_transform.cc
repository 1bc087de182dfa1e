#include "online/row_transform.h"

#include <bit>
#include <utility>

#include "support/hash.h"

namespace sparsel1 {

TransformedRows Transform(const RowBlock& rows, bool normalize, int hash_bits) {
  // Entries whose features end in the same bits are chained, latest first. −1 ends a chain.
  std::vector<std::int64_t> latest(std::bit_ceil(rows.entries().size() + 1), -1);
  std::vector<std::int64_t> earlier(rows.entries().size());
  TransformedRows out;
  out.entries.reserve(rows.entries().size());
  std::int64_t k = 0;
  for (const std::int64_t end : rows.row_ends()) {
    const std::int64_t row_start = std::ssize(out.entries);
    for (const double factor = normalize ? RowNormalizer(end - k) : 1; k < end; ++k) {
      Entry entry{rows.entries()[k].feature, factor * rows.entries()[k].value};
      if (hash_bits > 0) {
        entry.feature = HashFeature(entry.feature, hash_bits);
        std::int64_t& head = latest[entry.feature & (latest.size() - 1)];
        std::int64_t twin = head;
        while (twin >= row_start && out.entries[twin].feature != entry.feature)
          twin = earlier[twin];
        if (twin >= row_start) {
          out.entries[twin].value += entry.value;
          continue;
        }
        earlier[out.entries.size()] = std::exchange(head, std::ssize(out.entries));
      }
      out.entries.push_back(entry);
    }
    out.row_ends.push_back(std::ssize(out.entries));
  }
  return out;
}

}  // namespace sparsel1
