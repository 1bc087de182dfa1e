#include "outputs.h"

#include <filesystem>

#include "report.h"
#include "sparsel1/error.h"
#include "sparsel1/files.h"

namespace sparsel1::cli {
namespace {

namespace fs = std::filesystem;

struct File {
  fs::path path;
  std::string role;
};

bool AreOneFile(const fs::path& output, const fs::path& other) {
  std::error_code absent;
  if (other.empty() || fs::is_other(output, absent)) return false;
  return fs::equivalent(output, other, absent) ||
         fs::absolute(output).lexically_normal() == fs::absolute(other).lexically_normal();
}

void CheckFiles(const std::vector<File>& outputs, std::vector<File> others,
                const Arguments& arguments) {
  others.push_back({arguments.data == "-" ? "/dev/stdin" : arguments.data, "data"});
  for (const File& output : outputs) {
    if (output.path.empty()) continue;
    if (output.path == "-") throw OptionError("the " + output.role + " needs the name of a file");
    for (const File& other : others) {
      if (other.role != output.role && AreOneFile(output.path, other.path)) {
        throw OptionError(output.path.string() + ": writing this would overwrite the " +
                          other.role);
      }
    }
    RequireWritable(output.path);
    others.push_back(output);
  }
}

}  // namespace

void CheckOutputs(const Arguments& arguments) {
  if (arguments.model.empty() && arguments.checkpoint.empty())
    throw OptionError("--output is required");
  CheckFiles({{arguments.model, "model"},
              {arguments.trace, "trace"},
              {arguments.checkpoint, "checkpoint"}},
             {{arguments.resume, "checkpoint"},
              {arguments.fold_file, "folds"},
              {arguments.labels, "labels"},
              {arguments.init, "model"}},
             arguments);
}

void CheckExport(const Arguments& arguments) {
  CheckFiles({{arguments.output, "export"}}, {{arguments.model, "model"}}, arguments);
}

std::string Destination(const std::string& path, bool interrupted) {
  if (!interrupted) return path;
  Warn("interrupted; the work so far is in " + path + ".interrupted");
  return path + ".interrupted";
}

void MakeEmptyFolder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw IoError(path + ": cannot make the folder: " + error.message());
  if (!fs::is_empty(path))
    throw OptionError(path + ": the folder for the models has to be new or empty");
  RequireWritable(fs::path(path) / "model");
}

}  // namespace sparsel1::cli
