#include "sparsel1/error.h"

#include <new>
#include <system_error>

namespace sparsel1 {
namespace {

bool IsLackOfMemory(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
}

bool IsLackOfThreads(const std::exception& error) {
  const auto* of_system = dynamic_cast<const std::system_error*>(&error);
  return of_system != nullptr && of_system->code() == std::errc::resource_unavailable_try_again;
}

}  // namespace

bool IsShortage(const std::exception& error) noexcept {
  return IsLackOfMemory(error) || IsLackOfThreads(error);
}

const char* MessageOf(const std::exception& error) noexcept {
  if (IsLackOfThreads(error)) return "out of memory or of processes: a thread cannot be started";
  return IsLackOfMemory(error) ? "out of memory" : error.what();
}

}  // namespace sparsel1
