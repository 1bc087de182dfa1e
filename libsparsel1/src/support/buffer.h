#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace sparsel1 {

// Zeroed memory that goes back to the system when freed. Large blocks sit on huge pages, which
// makes first touches and random access several times cheaper, and they grow without a copy.
class Pages {
 public:
  Pages() = default;
  Pages(Pages&& other) noexcept { *this = std::move(other); }
  Pages& operator=(Pages&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages() {
    if (bytes_ > 0) Free(data_, bytes_);
  }

  static Pages Borrow(const void* memory) {
    Pages borrowed;
    borrowed.data_ = const_cast<void*>(memory);  // NOLINT(*-const-cast): see Buffer::Borrow.
    return borrowed;
  }

  static void* Allocate(std::size_t bytes);
  static void Free(void* memory, std::size_t bytes);

  void Grow(std::size_t bytes);
  [[nodiscard]] void* data() const { return data_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  void* data_ = nullptr;
  std::size_t bytes_ = 0;
};

// Puts another library's container on Pages.
template <class T>
struct PageAllocator {
  using value_type = T;

  PageAllocator() = default;
  template <class Other>
  PageAllocator(PageAllocator<Other> /*other*/) {}  // NOLINT(google-explicit-constructor)

  static T* allocate(std::size_t count) {
    return static_cast<T*>(Pages::Allocate(count * sizeof(T)));
  }
  static void deallocate(T* memory, std::size_t count) { Pages::Free(memory, count * sizeof(T)); }
  bool operator==(const PageAllocator&) const = default;
};

// An array of plain values on Pages, for anything as long as the rows, features or non-zeros.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  Buffer() = default;
  explicit Buffer(std::int64_t size) { Extend(size); }

  // For reading only, while the values last.
  static Buffer Borrow(std::span<const T> values) {
    Buffer borrowed;
    borrowed.pages_ = Pages::Borrow(values.data());
    borrowed.size_ = std::ssize(values);
    return borrowed;
  }

  // Adds `count` zeros and returns the first.
  T* Extend(std::int64_t count) {
    const std::size_t bytes = (size_ + count) * sizeof(T);
    if (bytes > pages_.bytes()) pages_.Grow(std::max(bytes, pages_.bytes() + pages_.bytes() / 2));
    return data() + std::exchange(size_, size_ + count);
  }

  void Truncate(std::int64_t size) {
    std::fill(begin() + size, end(), T{});
    size_ = size;
  }

  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] T* data() { return static_cast<T*>(pages_.data()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(pages_.data()); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] T* end() { return data() + size_; }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size_; }
  T& operator[](std::int64_t i) { return data()[i]; }
  const T& operator[](std::int64_t i) const { return data()[i]; }

 private:
  Pages pages_;
  std::int64_t size_ = 0;
};

}  // namespace sparsel1
