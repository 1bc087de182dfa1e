#include "io/vocabulary.h"

#include "sparsel1/error.h"
#include "support/sort.h"

namespace sparsel1 {

void Vocabulary::Note(const SharedEncoding& encoding) {
  if (!encoding || encoding == base_) return;
  std::vector<FeatureId> known;
  if (table()) {
    for (const NamedFeature& feature : base_->features) known.push_back(feature.id);
  }
  if (base_) RequireSameMeaning(base_, known, encoding);
  if (encoding->kind == Encoding::Kind::kTable) {
    base_ = encoding;
    return;
  }
  Encoding merged = encoding->Only({});
  if (base_) {
    merged.first_index = std::min(merged.first_index, base_->first_index);
    merged.last_index = std::max(merged.last_index, base_->last_index);
  }
  base_ = std::make_shared<const Encoding>(std::move(merged));
  for (const NamedFeature& feature : encoding->features) AddName(feature.id, feature.term);
}

void Vocabulary::Note(const ParsedLines& lines, Format format, const ReadSettings& settings,
                      std::int64_t first_line) {
  Encoding own{.kind =
                   format == Format::kLibsvm ? Encoding::Kind::kIndices : Encoding::Kind::kNames};
  const std::span<const Entry> entries = lines.rows.entries();
  for (std::int64_t begin = 0; const std::int64_t end : lines.rows.row_ends()) {
    if (format != Format::kLibsvm || begin == end) continue;
    own.first_index = std::min(own.first_index, entries[std::exchange(begin, end)].feature);
    own.last_index = std::max(own.last_index, entries[end - 1].feature);
  }
  Note(std::make_shared<const Encoding>(std::move(own)));
  for (std::size_t begin = 0; const auto [feature, end, line] : lines.names) {
    try {
      AddName(feature, std::string_view(lines.name_bytes).substr(begin, end - begin));
    } catch (const DataError& error) {
      throw DataError(settings.At(first_line + line) + error.what());
    }
    begin = end;
  }
}

void Vocabulary::AddName(FeatureId feature, std::string_view name) {
  CheckSameName(names_.try_emplace(feature, name).first->second, name);
}

void Vocabulary::KeepNames(std::span<const FeatureId> features) {
  decltype(names_) kept;
  for (const FeatureId feature : features) {
    if (auto name = names_.find(feature); name != names_.end())
      kept.emplace(feature, std::move(name.value()));
  }
  names_ = std::move(kept);
}

SharedEncoding Vocabulary::ToEncoding() const {
  if (KindOf(base_) != Encoding::Kind::kNames) return base_;
  std::vector<std::pair<FeatureId, const std::string*>> sorted;
  sorted.reserve(names_.size());
  for (const auto& [feature, name] : names_) sorted.emplace_back(feature, &name);
  RadixSort(std::span(sorted), [](auto entry) { return entry.first; });
  Encoding encoding = *base_;
  encoding.features.reserve(sorted.size());
  for (const auto& [feature, name] : sorted)
    encoding.features.push_back({.id = feature, .term = *name});
  return std::make_shared<const Encoding>(std::move(encoding));
}

}  // namespace sparsel1
