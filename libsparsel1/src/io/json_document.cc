#include "sparsel1/json_document.h"

#include <istream>

#include "support/unicode.h"

namespace sparsel1 {
namespace {

constexpr int kMaxDepth = 32;

bool IsNestedTooDeeply(std::string_view text) {
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t k = 0; k < text.size() && 0 <= depth && depth <= kMaxDepth; ++k) {
    const char c = text[k];
    if (c == '\\') ++k;
    if (c == '"') is_quoted = !is_quoted;
    if (!is_quoted && (c == '[' || c == '{')) ++depth;
    if (!is_quoted && (c == ']' || c == '}')) --depth;
  }
  return depth > kMaxDepth;
}

// Only from a stream does the library parse into a tree of the caller's.
struct TextBuffer : std::streambuf {
  explicit TextBuffer(std::string_view text) {
    char* begin = const_cast<char*>(text.data());  // NOLINT(*-const-cast): it is only read.
    setg(begin, begin, begin + text.size());
  }
};

}  // namespace

const Json& Member(const Json& object, std::string_view name) {
  if (!object.contains(name)) throw DataError(Quote(name) + " is missing");
  return object[name];
}

const Json& ListMember(const Json& object, std::string_view name) {
  const Json& list = Member(object, name);
  if (!list.is_array()) throw DataError(Quote(name) + " must be a list");
  return list;
}

OrderedJson OptionsToJson(const Options& options) {
  OrderedJson json = OrderedJson::object();
  for (const auto& [name, value] : options.given()) {
    std::visit([&json, &key = name](const auto& held) { json[key] = held; }, value);
  }
  return json;
}

Options OptionsFromJson(const Json& json) {
  if (!json.is_object()) throw DataError("options must be given by name");
  Options options;
  for (const auto& [name, value] : json.items()) {
    if (!value.is_primitive()) throw DataError("the option " + Quote(name) + " must be one value");
    options.Set(name, value.is_string() ? value.get<std::string>() : value.dump());
  }
  return options;
}

OrderedJson NewObject() {
  constexpr std::size_t kMostFields = 16;
  OrderedJson object = OrderedJson::object();
  object.get_ref<OrderedJson::object_t&>().reserve(kMostFields);
  return object;
}

JsonDocument<OrderedJson> NewDocument(const std::string& kind, int version) {
  JsonDocument<OrderedJson> document;
  document.root = NewObject();
  document.root["format"] = "sparsel1-" + kind;
  document.root["version"] = version;
  return document;
}

bool MayBeginDocument(std::string_view head) {
  head = Trim(WithoutByteOrderMark(head));
  return head.empty() || head.starts_with('{');
}

JsonDocument<Json> ParseDocument(std::string_view text, const std::string& kind, int version) {
  const std::string refusal = "this is not a sparsel1 " + kind;
  if (!MayBeginDocument(text)) throw DataError(refusal);
  if (IsNestedTooDeeply(text))
    throw DataError(refusal + ": it is nested deeper than the limit of " +
                    std::to_string(kMaxDepth));
  JsonDocument<Json> document;
  const Json& json = document.root;
  TextBuffer buffer(text);
  std::istream stream(&buffer);
  try {
    stream >> document.root;
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();  // "[json.exception.kind] cause; last read: ..."
    const std::size_t begin = what.find(']') + 2;
    const std::size_t end = std::min(what.find(';'), what.find(" parsing '"));
    throw DataError("this is not a whole sparsel1 " + kind + ": " +
                    std::string(what.substr(begin, end - begin)));
  }
  if (!json.contains("format") || json["format"] != "sparsel1-" + kind) throw DataError(refusal);
  if (const int found = Field<int>(json, "version"); found != version) {
    throw DataError("the " + kind + " has format version " + std::to_string(found) +
                    ", and this release reads version " + std::to_string(version) +
                    "; upgrade sparsel1");
  }
  if (!(stream >> std::ws).eof()) throw DataError("other text follows the " + kind);
  return document;
}

}  // namespace sparsel1
