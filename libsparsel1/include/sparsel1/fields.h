#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sparsel1/metrics.h"
#include "sparsel1/path.h"
#include "sparsel1/stability.h"

namespace sparsel1 {

/// A result under the name by which every interface shows it. Null stands for undefined.
struct NamedField {
  using Value = std::variant<std::nullptr_t, bool, std::int64_t, double, std::string,
                             std::vector<std::string>>;

  std::string_view name;
  Value value;
};

/// Those that do not apply are left out.
using Fields = std::vector<NamedField>;

/// How it was trained, and how that went.
Fields FieldsOf(const Model& model);
Fields FieldsOf(const Metrics& metrics, const Model& model);
Fields FieldsOf(const Stability& stability);
Fields FieldsOf(const Description& description, const SharedEncoding& encoding);
/// Those that were set.
Fields FieldsOf(const Options& options);
Fields FieldsOf(const OptionSpec& spec);
/// One step of a path, or of a cross-validation.
Fields FieldsOf(const Path& path, const Model& model);
Fields FieldsOf(const CrossValidation& validation, std::size_t step);

}  // namespace sparsel1
