#include "io/line_chunks.h"

#include <algorithm>

#include "io/lines.h"
#include "io/read_bytes.h"

namespace sparsel1 {

std::string_view LineChunks::Next(std::vector<char>& storage) {
  done_ = true;  // Stays so if anything throws.
  std::size_t size = unfinished_line_.size();
  storage.resize(std::max(storage.size(), size));
  std::ranges::copy(unfinished_line_, storage.begin());
  for (;;) {
    storage.resize(std::max(storage.size(), size + chunk_bytes_ + 1));
    const std::size_t searched = size == 0 ? 0 : size - 1;
    const std::size_t from_head = head_.copy(storage.data() + size, chunk_bytes_);
    head_.remove_prefix(from_head);
    size += from_head;
    size += ReadBytes(input_, storage.data() + size, chunk_bytes_ - from_head);
    if (input_.eof() && head_.empty()) {
      storage[size] = '\n';
      return {storage.data(), size + 1};
    }
    // A CR in the last byte may be half of a CRLF.
    const std::size_t usable = storage[size - 1] == '\r' ? size - 1 : size;
    const std::string_view text(storage.data(), size);
    if (const std::size_t ended = EndOfLastLine(text.substr(searched, usable - searched))) {
      unfinished_line_ = text.substr(searched + ended);
      done_ = false;
      return text.substr(0, searched + ended);
    }
    RequireLineWithinLimit(size);
  }
}

}  // namespace sparsel1
