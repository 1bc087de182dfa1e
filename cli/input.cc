#include "input.h"

#include "report.h"
#include "sparsel1/holdout.h"

namespace sparsel1::cli {
namespace {

std::string NameOf(const std::string& path) { return path == "-" ? "standard input" : path; }

}  // namespace

Labels LoadLabels(const std::string& path) {
  return ReadLabels(*OpenData(path), {.name = NameOf(path)});
}

DataFile::DataFile(const Arguments& arguments, const std::string& path, Purpose purpose,
                   SharedEncoding encoding)
    : settings{.name = NameOf(path),
               .threads = arguments.threads(),
               .on_warning = Warn,
               .options = arguments.reading,
               .purpose = purpose,
               .encoding = std::move(encoding)},
      path_(path),
      holdout_(path == arguments.data ? arguments.holdout : 0) {
  if (!arguments.labels.empty() && path == arguments.data)
    settings.labels = &labels_.emplace(LoadLabels(arguments.labels));
}

Dataset DataFile::Load() const {
  Dataset data = ReadData(*OpenData(path_), settings);
  if (holdout_ == 0) return data;
  return HoldOut(
      data, holdout_,
      settings.purpose == Purpose::kTraining ? HoldOutPart::kTraining : HoldOutPart::kTest);
}

Dataset LoadFor(const Model& model, const Arguments& arguments, Purpose purpose) {
  return DataFile(arguments, arguments.data, purpose, model.scoring().encoding).Load();
}

}  // namespace sparsel1::cli
