#pragma once

#include <stdexcept>

namespace sparsel1 {

/// Everything that the library throws on purpose. The message names the place and the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An unknown option, a value out of range, or options that contradict each other.
class OptionError : public Error {
 public:
  using Error::Error;
};

/// Data or a model file that cannot be used as it stands.
class DataError : public Error {
 public:
  using Error::Error;
};

/// A file that cannot be opened, read or written.
class IoError : public Error {
 public:
  using Error::Error;
};

/// Work that was stopped before it had anything to return. A stopped fit returns its best model.
class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

/// Whether memory or threads have run out.
bool IsShortage(const std::exception& error) noexcept;
/// Its own message, or plainer words for a shortage.
const char* MessageOf(const std::exception& error) noexcept;

}  // namespace sparsel1
