#include "io/read_bytes.h"

#include "sparsel1/error.h"

namespace sparsel1 {

// istream::read would take a lack of memory for a damaged file.
std::size_t ReadBytes(std::istream& input, char* out, std::size_t size) try {
  if (input.eof()) return 0;
  const std::size_t count = input.rdbuf()->sgetn(out, static_cast<std::streamsize>(size));
  if (count < size) input.setstate(std::ios::eofbit);
  return count;
} catch (const std::ios::failure&) {
  throw DataError("reading failed here or further on: the file is cut short or damaged");
}

void RequireLineWithinLimit(std::size_t num_bytes) {
  constexpr std::size_t kMaxMebibytes = 256;
  if (num_bytes <= kMaxMebibytes << 20U) return;
  throw DataError("the line is longer than the limit of " + std::to_string(kMaxMebibytes) + " MiB");
}

}  // namespace sparsel1
