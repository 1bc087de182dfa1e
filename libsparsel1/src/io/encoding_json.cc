#include "io/encoding_json.h"

#include <array>

#include "data/row_matrix.h"

namespace sparsel1 {
namespace {

constexpr std::array kKindNames = {"indices", "names", "table"};

OrderedJson ColumnToJson(const TableColumn& column) {
  OrderedJson json = {{"name", column.name}, {"type", ColumnTypeName(column.type)}};
  if (IsNumeric(column.type)) json["fill"] = column.fill;
  if (IsText(column.type)) json["gram_length"] = column.gram_length;
  if (column.has_exact_levels) json["exact_levels"] = true;
  return json;
}

TableColumn ColumnFromJson(const Json& json) {
  TableColumn column{.name = Field<std::string>(json, "name"),
                     .type = ParseColumnType(Field<std::string>(json, "type"))};
  if (IsNumeric(column.type)) column.fill = Field<double>(json, "fill");
  if (IsText(column.type)) {
    column.gram_length = Field<int>(json, "gram_length");
    const OptionSpec& spec = FindOption(GramOption(column.type));
    if (!spec.range.Contains(column.gram_length))
      throw DataError("'gram_length' must be " + spec.Rule());
  }
  column.has_exact_levels = OptionalField<bool>(json, "exact_levels").value_or(false);
  if (std::abs(column.fill) > kMaxMagnitude) throw DataError("'fill' is beyond the limit");
  return column;
}

template <class T>
void PutEach(OrderedJson& json, const std::string& name, const Encoding& encoding,
             T NamedFeature::* member) {
  OrderedJson& list = json[name] = OrderedJson::array();
  for (const NamedFeature& feature : encoding.features) list.push_back(feature.*member);
}

template <class T>
void GetEach(const Json& json, const std::string& name, Encoding& encoding,
             T NamedFeature::* member) {
  std::vector<T> list = ListField<T>(json, name);
  if (list.size() != encoding.features.size())
    throw DataError(Quote(name) + " must have one entry for each feature");
  for (std::size_t k = 0; k < list.size(); ++k) encoding.features[k].*member = std::move(list[k]);
}

void ReadTable(const Json& json, Encoding& encoding) {
  encoding.spelling = OptionsFromJson(Member(json, "spelling"));
  encoding.spelling.Validate(kReadJob);
  for (const Json& column : ListMember(json, "columns"))
    encoding.columns.push_back(ColumnFromJson(column));
  if (encoding.columns.size() > kMaxTableColumns + 2) throw DataError("there are too many columns");
  GetEach(json, "feature_columns", encoding, &NamedFeature::column);
  GetEach(json, "deviations", encoding, &NamedFeature::deviation);
  for (const NamedFeature& feature : encoding.features) {
    if (feature.id < 1 || feature.id > kMaxIndex ||
        feature.column >= std::ssize(encoding.columns) ||
        !GivesFeatures(encoding.columns[feature.column].type)) {
      throw DataError("feature " + std::to_string(feature.id) + " belongs to no column");
    }
  }
}

}  // namespace

void AddEncoding(const SharedEncoding& encoding, OrderedJson& document) {
  if (!encoding) return;
  OrderedJson& json = document["encoding"] = NewObject();
  json["kind"] = kKindNames.at(static_cast<std::size_t>(encoding->kind));
  if (encoding->kind == Encoding::Kind::kIndices) {
    json.update({{"first_index", encoding->first_index}, {"last_index", encoding->last_index}});
    return;
  }
  const bool is_table = encoding->kind == Encoding::Kind::kTable;
  if (is_table) {
    json["spelling"] = OptionsToJson(encoding->spelling);
    json["columns"] = OrderedJson::array();
    for (const TableColumn& column : encoding->columns)
      json["columns"].push_back(ColumnToJson(column));
  }
  PutEach(json, "features", *encoding, &NamedFeature::id);
  PutEach(json, "terms", *encoding, &NamedFeature::term);
  if (!is_table) return;
  PutEach(json, "feature_columns", *encoding, &NamedFeature::column);
  PutEach(json, "deviations", *encoding, &NamedFeature::deviation);
}

SharedEncoding EncodingIn(const Json& document) {
  if (!document.contains("encoding")) return nullptr;
  const Json& json = document["encoding"];
  const auto name = Field<std::string>(json, "kind");
  const auto* kind = std::ranges::find(kKindNames, name);
  if (kind == kKindNames.end())
    throw DataError("the kind of encoding " + Quote(name) + " is unknown");
  Encoding encoding{.kind = static_cast<Encoding::Kind>(kind - kKindNames.begin())};
  if (encoding.kind == Encoding::Kind::kIndices) {
    encoding.first_index = std::min<FeatureId>(Field<FeatureId>(json, "first_index"), 1);
    encoding.last_index = Field<FeatureId>(json, "last_index");
  } else {
    encoding.features.resize(ListMember(json, "features").size());
    GetEach(json, "features", encoding, &NamedFeature::id);
    GetEach(json, "terms", encoding, &NamedFeature::term);
  }
  if (std::ranges::adjacent_find(encoding.features, std::greater_equal(), &NamedFeature::id) !=
      encoding.features.end())
    throw DataError("the encoding's features must ascend");
  if (encoding.kind == Encoding::Kind::kTable) ReadTable(json, encoding);
  return std::make_shared<const Encoding>(std::move(encoding));
}

}  // namespace sparsel1
