#pragma once

#include <istream>
#include <memory>
#include <string>

namespace sparsel1 {

// A file, or standard input for "-", with any gzip, bzip2 or xz compression undone.
std::unique_ptr<std::istream> OpenData(const std::string& path);

}  // namespace sparsel1
