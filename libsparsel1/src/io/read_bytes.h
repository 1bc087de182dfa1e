#pragma once

#include <istream>

namespace sparsel1 {

// These throw DataError with the cause alone.

// Returns how many bytes it got, which is fewer only at the end.
std::size_t ReadBytes(std::istream& input, char* out, std::size_t size);

// For the length so far of a line that has not ended.
void RequireLineWithinLimit(std::size_t num_bytes);

}  // namespace sparsel1
