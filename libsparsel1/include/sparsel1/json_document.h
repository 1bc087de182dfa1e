#pragma once

// What the files in JSON have in common. Whoever includes this needs nlohmann/json.

#include <cmath>
#include <nlohmann/json.hpp>
#include <string>

#include "sparsel1/error.h"
#include "sparsel1/options.h"
#include "sparsel1/text.h"

namespace sparsel1 {

/// For reading. An object that kept its order would take quadratic time over many names.
using Json = nlohmann::json;
/// For writing.
using OrderedJson = nlohmann::ordered_json;

/// Takes its tree apart without allocating. The library's destructor does allocate, and so would
/// abort once memory has run out.
template <class Tree>
class JsonDocument {
 public:
  JsonDocument() = default;  // NOLINT(bugprone-exception-escape)
  JsonDocument(JsonDocument&&) noexcept = default;
  ~JsonDocument() { Empty(root); }  // NOLINT(bugprone-exception-escape)

  Tree root;

 private:
  static void Empty(Tree& tree) {
    if (!tree.is_structured()) return;
    for (Tree& child : tree) Empty(child);
    tree.clear();
  }
};

/// These throw DataError, naming the field. The library would convert between kinds of number in
/// silence, and does not say where it failed.
template <class T>
T As(const Json& json, const std::string& name) {
  const auto require = [&](bool holds, const char* kind) {
    if (!holds) throw DataError(Quote(name) + " must hold " + kind);
  };
  if constexpr (std::is_same_v<T, std::string>) {
    require(json.is_string(), "text");
  } else if constexpr (std::is_same_v<T, bool>) {
    require(json.is_boolean(), "true or false");
  } else if constexpr (std::is_integral_v<T>) {
    require(json.is_number_unsigned() && std::in_range<T>(json.get<std::uint64_t>()),
            "whole numbers >= 0");
  } else {
    require(json.is_number(), "numbers");
  }
  return json.get<T>();
}

/// For a figure that may not be finite, which JSON has as null.
inline double AsFigure(const Json& json, const std::string& name) {
  return json.is_null() ? std::nan("") : As<double>(json, name);
}

const Json& Member(const Json& object, std::string_view name);
const Json& ListMember(const Json& object, std::string_view name);

template <class T>
T Field(const Json& object, const std::string& name) {
  return As<T>(Member(object, name), name);
}

inline double FigureField(const Json& object, const std::string& name) {
  return AsFigure(Member(object, name), name);
}

template <class T>
std::optional<T> OptionalField(const Json& object, const std::string& name) {
  return object.contains(name) ? std::optional(Field<T>(object, name)) : std::nullopt;
}

template <class T>
std::vector<T> ListField(const Json& object, const std::string& name) {
  const Json& list = ListMember(object, name);
  std::vector<T> values;
  values.reserve(list.size());
  for (const Json& item : list) values.push_back(As<T>(item, name));
  return values;
}

OrderedJson OptionsToJson(const Options& options);
Options OptionsFromJson(const Json& json);

/// Room for all of a format's fields. An object that grows copies what it holds.
OrderedJson NewObject();
/// The start of a file of this kind, such as "model".
JsonDocument<OrderedJson> NewDocument(const std::string& kind, int version);
/// Whether a text that begins so can be one.
bool MayBeginDocument(std::string_view head);
/// Throws DataError, with the cause alone, unless the text is whole and of this kind and version.
JsonDocument<Json> ParseDocument(std::string_view text, const std::string& kind, int version);

}  // namespace sparsel1
