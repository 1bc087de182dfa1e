#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <string_view>

namespace sparsel1 {

/// Each of these throws IoError with the path and the system's reason.
std::ifstream OpenForReading(const std::filesystem::path& path);

/// All of the input or, unless `may_begin` accepts them, only its first bytes. A large file of the
/// wrong kind is then refused at once.
std::string ReadWholeIf(std::istream& input, const std::string& name,
                        bool (*may_begin)(std::string_view head));

/// Writes beside the file and renames, so that a crash or a full disk leaves the old one whole.
void WriteAtomically(const std::filesystem::path& path, std::string_view contents);
/// The same for contents that `produce` hands to a sink piece by piece.
using Sink = std::function<void(std::string_view)>;
void WriteAtomically(const std::filesystem::path& path,
                     const std::function<void(const Sink&)>& produce);

/// Tries the first step of WriteAtomically, so that a wrong path fails before hours of work.
void RequireWritable(const std::filesystem::path& path);

}  // namespace sparsel1
