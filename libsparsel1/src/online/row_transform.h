#pragma once

#include <vector>

#include "data/row_block.h"

namespace sparsel1 {

// Rows as a learner sees them. Their features are distinct, and need not be sorted.
struct TransformedRows {
  std::vector<Entry> entries;
  std::vector<std::int64_t> row_ends;
};

// Normalises if asked to, and then hashes unless `hash_bits` is 0. Colliding values are added up.
TransformedRows Transform(const RowBlock& rows, bool normalize, int hash_bits);

}  // namespace sparsel1
