#include "sparsel1/encoding.h"

#include <algorithm>
#include <array>
#include <utility>

#include "sparsel1/error.h"
#include "sparsel1/text.h"

namespace sparsel1 {
namespace {

std::string Describe(Encoding::Kind kind) {
  if (kind == Encoding::Kind::kTable) return "a table's columns";
  return kind == Encoding::Kind::kNames ? "named features" : "numbered features";
}

constexpr std::array kTypeNames = {"number", "date",   "category", "words",  "characters",
                                   "target", "weight", "offset",   "ignored"};

}  // namespace

std::string_view ColumnTypeName(ColumnType type) {
  return kTypeNames.at(static_cast<std::size_t>(type));
}

ColumnType ParseColumnType(std::string_view name) {
  const auto* found = std::ranges::find(kTypeNames, name);
  if (found == kTypeNames.end()) throw DataError("the column type " + Quote(name) + " is unknown");
  return static_cast<ColumnType>(found - kTypeNames.begin());
}

const NamedFeature* Encoding::Find(FeatureId feature) const {
  const auto found = std::ranges::lower_bound(features, feature, {}, &NamedFeature::id);
  return found != features.end() && found->id == feature ? &*found : nullptr;
}

std::string Encoding::Name(FeatureId feature) const {
  const NamedFeature* named = Find(feature);
  if (named == nullptr) return std::to_string(feature);
  if (kind != Kind::kTable) return named->term;
  const TableColumn& column = columns[named->column];
  if (named->term.empty()) return column.name;
  return column.name + (IsText(column.type) ? ":" : "=") + named->term;
}

Encoding Encoding::Only(std::span<const FeatureId> kept) const {
  Encoding some{kind, first_index, last_index, columns, spelling};
  for (const FeatureId feature : kept) {
    if (const NamedFeature* named = Find(feature)) some.features.push_back(*named);
  }
  return some;
}

void RequireWholeRow(const SharedEncoding& of_model, std::int64_t first, std::int64_t last) {
  if (!of_model || (std::cmp_less_equal(first, of_model->first_index) &&
                    std::cmp_greater_equal(last, of_model->last_index))) {
    return;
  }
  throw DataError("the model was trained on the features " + std::to_string(of_model->first_index) +
                  " to " + std::to_string(of_model->last_index) + ", but a dense row here holds " +
                  std::to_string(first) + " to " + std::to_string(last));
}

void RequireNamed(const SharedEncoding& encoding, FeatureId feature) {
  if (KindOf(encoding) == Encoding::Kind::kTable && encoding->Find(feature) == nullptr)
    throw DataError("the encoding lacks feature " + std::to_string(feature));
}

void CheckSameName(std::string_view known_name, std::string_view name) {
  if (known_name == name) return;
  throw DataError("the feature names " + Quote(known_name) + " and " + Quote(name) +
                  " hash to the same feature id; rename one");
}

void RequireSameMeaning(const SharedEncoding& of_model, std::span<const FeatureId> features,
                        const SharedEncoding& of_data) {
  if (KindOf(of_model) != KindOf(of_data)) {
    throw DataError("the model was trained on " + Describe(KindOf(of_model)) +
                    ", but this data has " + Describe(KindOf(of_data)));
  }
  if (of_model == of_data || KindOf(of_model) == Encoding::Kind::kIndices) return;
  if (KindOf(of_model) == Encoding::Kind::kNames) {
    const auto [smaller, larger] = std::ranges::minmax(
        of_model, of_data, {}, [](const SharedEncoding& names) { return names->features.size(); });
    for (const NamedFeature& feature : smaller->features) {
      if (const NamedFeature* other = larger->Find(feature.id))
        CheckSameName(feature.term, other->term);
    }
    return;
  }
  for (const FeatureId feature : features) {
    const NamedFeature* ours = of_model->Find(feature);
    const NamedFeature* theirs = of_data->Find(feature);
    if (ours == nullptr || theirs == nullptr || of_model->Name(feature) != of_data->Name(feature) ||
        of_model->columns[ours->column].fill != of_data->columns[theirs->column].fill) {
      throw DataError("the data encodes " + Quote(of_model->Name(feature)) +
                      " in its own way; read it with the model's encoding");
    }
  }
}

}  // namespace sparsel1
