#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "sparsel1/error.h"

namespace sparsel1 {

// Each begins a message, and changes with its layout.
enum class Message : std::uint64_t {
  kBlock = 0x01'6b'6c'62'31'6c'73,
  kRequest = 0x01'71'65'72'31'6c'73,
  kReply = 0x01'70'65'72'31'6c'73,
};

// Arrays of plain values as they lie in memory, each after its length and padded to 8 bytes.
class WireWriter {
 public:
  explicit WireWriter(Message message, std::size_t expected_bytes = 0) {
    constexpr std::size_t kRoomForLengths = 256;
    bytes_.reserve(expected_bytes + kRoomForLengths);
    Put(message);
  }

  template <class T>
  void Put(const T& value) {
    Append(std::span(&value, 1));
  }
  template <class Array>
  void PutArray(const Array& values) {
    Put(std::int64_t{std::ssize(values)});
    Append(std::span(values));
  }
  [[nodiscard]] std::string Finish() { return std::move(bytes_); }

 private:
  template <class T>
  void Append(std::span<T> values) {
    static_assert(std::is_trivially_copyable_v<T>);
    bytes_.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
    bytes_.resize((bytes_.size() + 7) / 8 * 8);
  }

  std::string bytes_;
};

inline void RequireIntact(bool is_intact) {
  if (!is_intact)
    throw DataError("a cluster's message is damaged, or is from another version of sparsel1");
}

// Both are from messages, and may be anything.
inline void AddCount(std::int64_t& total, std::int64_t count) {
  RequireIntact(count >= 0 && !__builtin_add_overflow(total, count, &total));
}

// What it gives points into the bytes.
class WireReader {
 public:
  WireReader(Message message, std::string_view bytes) : rest_(bytes) {
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % 8 != 0)
      throw DataError("a cluster's message has to be aligned to 8 bytes");
    RequireIntact(bytes.size() % 8 == 0 && Get<Message>() == message);
  }

  template <class T>
  T Get() {
    return Take<T>(1).front();
  }
  template <class T>
  std::span<const T> GetArray() {
    return Take<T>(Get<std::uint64_t>());
  }

 private:
  template <class T>
  std::span<const T> Take(std::size_t count) {
    RequireIntact(count <= rest_.size() / sizeof(T));
    const std::span values(reinterpret_cast<const T*>(rest_.data()), count);
    rest_.remove_prefix((values.size_bytes() + 7) / 8 * 8);
    return values;
  }

  std::string_view rest_;
};

}  // namespace sparsel1
