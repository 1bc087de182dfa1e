#pragma once

#include <tsl/robin_set.h>

#include <memory_resource>
#include <string_view>

#include "data/row_matrix.h"
#include "sparsel1/error.h"
#include "support/hash.h"

namespace sparsel1 {

// Assigns consecutive indices from 0 to distinct (text, group) pairs, and owns a copy of each text.
// A hash only selects the bucket: two pairs get one index only if their bytes and groups are equal.
class StringInterner {
 public:
  struct Entry {
    std::string_view text;  // Valid for the lifetime of the interner.
    Index group;
    Index index;

    bool operator==(const Entry& other) const { return group == other.group && text == other.text; }
  };

  explicit StringInterner(std::size_t expected_count = 0) { entries_.reserve(expected_count); }

  // Returns the entry of (`text`, `group`). A new entry's index is the previous entry count.
  Entry Intern(std::string_view text, Index group = 0) {
    Entry entry{.text = text, .group = group, .index = static_cast<Index>(entries_.size())};
    if (const auto found = entries_.find(entry); found != entries_.end()) [[likely]]
      return *found;
    if (entry.index == kMaxIndex) throw DataError("there are too many distinct cells");
    char* copy = static_cast<char*>(storage_.allocate(text.size() + 1, 1));
    entry.text = {copy, text.copy(copy, text.size())};
    entries_.insert(entry);
    return entry;
  }

  // Frees the hash table but keeps the texts. Intern must not be called afterwards.
  void ReleaseHashTable() { entries_ = EntrySet(); }

 private:
  // XXH3 adds its seed to the input, so a small seed such as `group` can cancel a difference in one
  // byte of a short text. The group is therefore mixed in afterwards.
  struct EntryHash {
    std::size_t operator()(const Entry& entry) const {
      constexpr std::uint64_t kOddMultiplier = 0x9E3779B97F4A7C15;  // 2^64 / the golden ratio.
      return XXH3_64bits(entry.text.data(), entry.text.size()) + (kOddMultiplier * entry.group);
    }
  };
  using EntrySet =
      tsl::robin_set<Entry, EntryHash, std::equal_to<>, PageAllocator<Entry>, /*StoreHash=*/true>;

  EntrySet entries_;
  std::pmr::monotonic_buffer_resource storage_;
};

}  // namespace sparsel1
