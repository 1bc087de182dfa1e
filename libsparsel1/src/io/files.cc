#include "sparsel1/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>

#include "io/read_bytes.h"
#include "sparsel1/error.h"

namespace sparsel1 {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void Fail(const fs::path& path, const std::string& action, int code) {
  throw IoError(path.string() + ": cannot " + action + ": " +
                std::generic_category().message(code));
}

// The new contents of a file, which take its place on Commit and otherwise leave no trace.
// A device or a pipe, such as /dev/stdout, has no old contents to protect and is written directly.
class Replacement {
 public:
  explicit Replacement(fs::path path) : path_(std::move(path)) {
    std::error_code ignored;  // Opening the file reports the same causes.
    const fs::file_status status = fs::status(path_, ignored);
    if (fs::is_directory(status)) Fail(path_, "write", EISDIR);
    if (fs::is_other(status)) return;
    // A rename would go through where a write is not allowed, and would replace a link itself.
    if (fs::exists(status)) Check(access(path_.c_str(), W_OK));
    target_ = fs::exists(status) ? fs::canonical(path_) : path_;
    temporary_ = target_.parent_path() / (".sparsel1-" + std::to_string(std::random_device()()));
    descriptor_ = Check(open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (fs::exists(status)) fs::permissions(temporary_, status.permissions(), ignored);
  }
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement() {
    if (descriptor_ >= 0) close(descriptor_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
  }

  void Write(std::string_view contents) {
    if (descriptor_ < 0) descriptor_ = Check(open(path_.c_str(), O_WRONLY | O_CLOEXEC));
    while (!contents.empty()) {
      const ssize_t written = write(descriptor_, contents.data(), contents.size());
      if (written < 0 && errno == EINTR) continue;
      if (written == 0) Fail(path_, "write", ENOSPC);  // A retry would repeat without progress.
      contents.remove_prefix(Check(written));
    }
  }

  void Commit() {
    if (temporary_.empty()) return;
    Check(fsync(descriptor_));
    Check(rename(temporary_.c_str(), target_.c_str()));
    temporary_.clear();
  }

 private:
  template <class Result>
  Result Check(Result result) const {  // NOLINT(modernize-use-nodiscard)
    if (result < 0) Fail(path_, "write", errno);
    return result;
  }

  fs::path path_;
  fs::path target_;
  fs::path temporary_;
  int descriptor_ = -1;
};

}  // namespace

std::ifstream OpenForReading(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) Fail(path, "read", errno);
  if (fs::is_directory(path)) Fail(path, "read", EISDIR);
  return file;
}

std::string ReadWholeIf(std::istream& input, const std::string& name,
                        bool (*may_begin)(std::string_view head)) try {
  constexpr std::size_t kPieceBytes = 1 << 14;
  std::string text;
  do {
    const std::size_t size = text.size();
    text.resize(size + kPieceBytes);
    text.resize(size + ReadBytes(input, text.data() + size, kPieceBytes));
  } while (!input.eof() && (text.size() > kPieceBytes || may_begin(text)));
  return text;
} catch (const DataError& error) {
  throw IoError(name + ": " + error.what());
}

void WriteAtomically(const fs::path& path, std::string_view contents) {
  WriteAtomically(path, [&](const Sink& sink) { sink(contents); });
}

void WriteAtomically(const fs::path& path, const std::function<void(const Sink&)>& produce) {
  Replacement file(path);
  produce([&](std::string_view piece) { file.Write(piece); });
  file.Commit();
}

void RequireWritable(const fs::path& path) { const Replacement trial(path); }

}  // namespace sparsel1
