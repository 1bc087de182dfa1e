#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>

#include "sparsel1/error.h"

namespace sparsel1::testing {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// The message of the `Kind` of error that `action` throws.
template <class Kind = DataError, class Action>
std::string ErrorOf(const Action& action) {
  try {
    action();
  } catch (const Kind& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

// A new folder that is removed with its contents.
class ScratchFolder {
 public:
  ScratchFolder() { std::filesystem::create_directory(path_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  void Write(const std::string& name, const std::string& contents) const {
    std::ofstream(path_ / name, std::ios::binary) << contents;
  }
  [[nodiscard]] std::string Read(const std::string& name) const {
    return (std::ostringstream() << std::ifstream(path_ / name, std::ios::binary).rdbuf()).str();
  }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                ("sparsel1-test-" + std::to_string(std::random_device()()));
};

}  // namespace sparsel1::testing
