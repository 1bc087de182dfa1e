#pragma once

#include <tsl/robin_map.h>

#include "io/input.h"
#include "io/parsed_lines.h"

namespace sparsel1 {

// Collects what a series of batches or pieces of text says of its features.
class Vocabulary {
 public:
  Vocabulary() = default;
  explicit Vocabulary(const SharedEncoding& start) { Note(start); }

  // These throw DataError if the features are of another kind than those before, if a table's
  // encoding does not extend the last, or if two names hash to one feature id.
  void Note(const SharedEncoding& encoding);
  // `settings` and `first_line` locate an error in its file.
  void Note(const ParsedLines& lines, Format format, const ReadSettings& settings,
            std::int64_t first_line);

  [[nodiscard]] std::size_t num_names() const { return names_.size(); }
  // Forgets all other names.
  void KeepNames(std::span<const FeatureId> features);

  // A table's, which the next has to be read with.
  [[nodiscard]] SharedEncoding table() const {
    return KindOf(base_) == Encoding::Kind::kTable ? base_ : nullptr;
  }
  // Null if nothing is known.
  [[nodiscard]] SharedEncoding ToEncoding() const;

 private:
  void AddName(FeatureId feature, std::string_view name);

  SharedEncoding base_;  // Without the names of hashed features, which are in `names_`.
  tsl::robin_map<FeatureId, std::string> names_;
};

}  // namespace sparsel1
