#pragma once

#include <cstddef>
#include <istream>
#include <string>
#include <string_view>
#include <vector>

namespace sparsel1 {

// Cuts a stream into pieces that end with a line break: LF, CRLF or CR.
class LineChunks {
 public:
  // `head` has been read from the stream already.
  LineChunks(std::istream& input, std::size_t chunk_bytes, std::string_view head)
      : input_(input), chunk_bytes_(chunk_bytes), head_(head) {}

  [[nodiscard]] bool done() const { return done_; }
  // The piece lives in `storage`. Throws DataError, with the cause alone, if its first line is too
  // long or the stream fails.
  std::string_view Next(std::vector<char>& storage);

 private:
  std::istream& input_;
  std::size_t chunk_bytes_;
  std::string_view head_;
  std::string unfinished_line_;
  bool done_ = false;
};

}  // namespace sparsel1
