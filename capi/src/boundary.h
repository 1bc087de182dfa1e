#pragma once

// What every function of the C API does on its way in and out.

#include <span>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
#include "sparsel1.h"
#pragma GCC visibility pop

#include "sparsel1/error.h"
#include "sparsel1/matrix.h"

struct sl1_error {
  sl1_error_kind kind;
  std::string message;
};

namespace sparsel1::capi {

// A mistake in the calling program.
class ArgumentError : public Error {
 public:
  using Error::Error;
};

// For the exception that is being handled.
sl1_error* CurrentError() noexcept;

// Runs the body unless an error is pending, and turns what it throws into one.
template <class Body>
auto Guard(sl1_error** error, Body body) noexcept -> decltype(body()) {
  try {
    if (error == nullptr || *error == nullptr) return body();
  } catch (...) {
    if (error != nullptr) *error = CurrentError();
  }
  return decltype(body())();
}

[[noreturn]] void RefuseNull(const char* name);
[[noreturn]] void RefuseArray(const char* name, std::int64_t size);
[[noreturn]] void RefuseValue(const char* name, std::int64_t value);

template <class Handle>
Handle& Use(Handle* handle) {
  if (handle == nullptr) RefuseNull(Handle::kName);
  return *handle;
}

inline const char* Text(const char* text, const char* name) {
  if (text == nullptr) RefuseNull(name);
  return text;
}

template <class T>
std::span<T> Array(T* data, std::int64_t size, const char* name) {
  if (size < 0 || (data == nullptr && size > 0)) RefuseArray(name, size);
  return {data, static_cast<std::size_t>(size)};
}

void RequireSize(const char* name, std::int64_t size, std::int64_t expected);

// The caller's array for exactly `expected` results.
template <class T>
std::span<T> Results(T* data, std::int64_t size, std::int64_t expected) {
  RequireSize("the array for the results", size, expected);
  return Array(data, size, "results");
}

std::size_t Position(std::int64_t position, std::size_t size, const char* name);

// The meaning of a constant of the header. Those count from 1.
template <class T>
T Choice(std::int32_t constant, std::initializer_list<T> meanings, const char* name) {
  if (constant < 1 || constant > std::ssize(meanings)) RefuseValue(name, constant);
  return meanings.begin()[constant - 1];
}

inline IntegerArray Integers(sl1_type type, const void* data, std::int64_t size, const char* name) {
  if (type == SL1_INT32) return Array(static_cast<const std::int32_t*>(data), size, name);
  if (type == SL1_INT64) return Array(static_cast<const std::int64_t*>(data), size, name);
  throw ArgumentError(std::string("the ") + name + " must be 32-bit or 64-bit integers");
}

inline RealArray Reals(sl1_type type, const void* data, std::int64_t size) {
  if (type == SL1_FLOAT32) return Array(static_cast<const float*>(data), size, "values");
  if (type == SL1_FLOAT64) return Array(static_cast<const double*>(data), size, "values");
  throw ArgumentError("the values must be floats or doubles");
}

std::vector<std::string> Texts(const char* const* texts, std::int64_t size, const char* name);
std::string_view Bytes(const std::uint8_t* bytes, std::int64_t size);
int Threads(std::int32_t threads);

}  // namespace sparsel1::capi
