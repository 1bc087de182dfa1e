#include "boundary.h"

#include <filesystem>
#include <utility>

#include "sparsel1/options.h"

namespace sparsel1::capi {
namespace {

// Reporting a lack of memory must not need any. The message is short enough to be held in place.
sl1_error* OutOfMemory() {
  static sl1_error error{SL1_ERROR_MEMORY, "out of memory"};
  return &error;
}

sl1_error* NewError() {
  try {
    throw;
  } catch (const ArgumentError& error) {
    return new sl1_error{SL1_ERROR_ARGUMENT, error.what()};
  } catch (const OptionError& error) {
    return new sl1_error{SL1_ERROR_OPTION, error.what()};
  } catch (const DataError& error) {
    return new sl1_error{SL1_ERROR_DATA, error.what()};
  } catch (const IoError& error) {
    return new sl1_error{SL1_ERROR_IO, error.what()};
  } catch (const std::filesystem::filesystem_error& error) {
    return new sl1_error{SL1_ERROR_IO, error.what()};
  } catch (const Cancelled& error) {
    return new sl1_error{SL1_ERROR_CANCELLED, error.what()};
  } catch (const std::exception& error) {
    return new sl1_error{IsShortage(error) ? SL1_ERROR_MEMORY : SL1_ERROR_INTERNAL,
                         MessageOf(error)};
  }
}

}  // namespace

sl1_error* CurrentError() noexcept {
  try {
    return NewError();
  } catch (...) {
    return OutOfMemory();
  }
}

void RefuseNull(const char* name) { throw ArgumentError(std::string("the ") + name + " is null"); }

void RefuseArray(const char* name, std::int64_t size) {
  throw ArgumentError(std::string("the array of ") + name +
                      (size < 0 ? " has" : " is null, but has") + " the length " +
                      std::to_string(size));
}

void RefuseValue(const char* name, std::int64_t value) {
  throw ArgumentError("there is no " + std::string(name) + " " + std::to_string(value));
}

void RequireSize(const char* name, std::int64_t size, std::int64_t expected) {
  if (size == expected) return;
  throw ArgumentError(name + (" must have the length " + std::to_string(expected)) + ", got " +
                      std::to_string(size));
}

std::size_t Position(std::int64_t position, std::size_t size, const char* name) {
  if (position >= 0 && std::cmp_less(position, size)) return position;
  throw ArgumentError("there is no " + std::string(name) + " " + std::to_string(position) +
                      " among " + std::to_string(size) + ", which count from 0");
}

std::vector<std::string> Texts(const char* const* texts, std::int64_t size, const char* name) {
  std::vector<std::string> copies;
  for (const char* text : Array(texts, size, name)) {
    if (text == nullptr)
      throw ArgumentError("element " + std::to_string(copies.size()) + " of the " + name +
                          " is null");
    copies.emplace_back(text);
  }
  return copies;
}

std::string_view Bytes(const std::uint8_t* bytes, std::int64_t size) {
  const std::span<const char> text = Array(reinterpret_cast<const char*>(bytes), size, "bytes");
  return {text.begin(), text.end()};
}

int Threads(std::int32_t threads) {
  return static_cast<int>(Options{{"threads", std::int64_t{threads}}}.Get<std::int64_t>("threads"));
}

}  // namespace sparsel1::capi

const char* sl1_version() { return SPARSEL1_VERSION; }

sl1_error_kind sl1_error_get_kind(const sl1_error* error) {
  return error != nullptr ? error->kind : 0;
}

const char* sl1_error_message(const sl1_error* error) {
  return error != nullptr ? error->message.c_str() : "";
}

void sl1_error_destroy(sl1_error* error) {
  if (error != sparsel1::capi::OutOfMemory()) delete error;
}
