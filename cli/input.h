#pragma once

#include <optional>
#include <string>

#include "commands.h"
#include "open_data.h"
#include "sparsel1/reader.h"

namespace sparsel1::cli {

Labels LoadLabels(const std::string& path);

// A data file, and how the command line says to read it.
class DataFile {
 public:
  DataFile(const Arguments& arguments, const std::string& path, Purpose purpose,
           SharedEncoding encoding = {});
  DataFile(const DataFile&) = delete;
  DataFile& operator=(const DataFile&) = delete;
  ~DataFile() = default;

  [[nodiscard]] Dataset Load() const;

  ReadSettings settings;

 private:
  std::string path_;
  double holdout_;
  std::optional<Labels> labels_;
};

// DATA, for a model to score.
Dataset LoadFor(const Model& model, const Arguments& arguments, Purpose purpose);

}  // namespace sparsel1::cli
