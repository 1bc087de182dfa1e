#include "support/buffer.h"

#include <sys/mman.h>

#include <cstdlib>
#include <cstring>
#include <new>

namespace sparsel1 {
namespace {

constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

bool IsMapped(std::size_t bytes) { return bytes >= kHugePageBytes / 2; }

void* Checked(void* memory) {
  if (memory == nullptr || memory == MAP_FAILED) throw std::bad_alloc();
  return memory;
}

}  // namespace

void* Pages::Allocate(std::size_t bytes) {
  if (!IsMapped(bytes)) return Checked(std::calloc(bytes, 1));
  void* memory =
      Checked(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  madvise(memory, bytes, MADV_HUGEPAGE);  // Only a hint.
  return memory;
}

void Pages::Free(void* memory, std::size_t bytes) {
  if (IsMapped(bytes)) {
    munmap(memory, bytes);
  } else {
    std::free(memory);
  }
}

void Pages::Grow(std::size_t bytes) {
  if (IsMapped(bytes)) bytes = (bytes + kHugePageBytes - 1) / kHugePageBytes * kHugePageBytes;
  if (IsMapped(bytes_)) {
    data_ = Checked(mremap(data_, bytes_, bytes, MREMAP_MAYMOVE));
  } else {
    void* larger = Allocate(bytes);
    if (bytes_ > 0) std::memcpy(larger, data_, bytes_);
    std::free(std::exchange(data_, larger));
  }
  bytes_ = bytes;
}

}  // namespace sparsel1
