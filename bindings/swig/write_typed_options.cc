// Writes the option table as Java or C# source: write_typed_options java|csharp FOLDER

#include <algorithm>
#include <cctype>
#include <iostream>
#include <map>

#include "sparsel1/files.h"
#include "sparsel1/options.h"

namespace sparsel1 {
namespace {

// "max-features" becomes "MaxFeatures".
std::string Pascal(std::string_view name) {
  std::string result;
  for (bool starts_word = true; const char c : name) {
    if (c != '-') result += starts_word ? static_cast<char>(std::toupper(c)) : c;
    starts_word = c == '-';
  }
  return result;
}

std::string Camel(std::string_view name) { return name.front() + Pascal(name).substr(1); }

std::string Shouted(std::string_view name) {
  std::string result;
  for (const char c : name) result += c == '-' ? '_' : static_cast<char>(std::toupper(c));
  return result;
}

// Replaces each $NAME$.
std::string Fill(std::string text, const std::map<std::string, std::string>& values) {
  for (const auto& [name, value] : values) {
    const std::string mark = "$" + name + "$";
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += value.size())
      text.replace(at, mark.size(), value);
  }
  return text;
}

// For Javadoc and XML alike.
std::string Documentation(const OptionSpec& spec) {
  std::string text(spec.help);
  if (spec.type == OptionType::kNumber || spec.type == OptionType::kInteger)
    text += " It is " + spec.Rule() + ".";
  if (!spec.default_text.empty()) text += " Default: " + std::string(spec.default_text) + ".";
  for (const std::string_view& solver : spec.solvers) {
    text += (&solver == &spec.solvers.front() ? " For " : ", ") + std::string(solver) +
            (&solver == &spec.solvers.back() ? "." : "");
  }
  const std::map<char, std::string> entities = {{'<', "&lt;"}, {'>', "&gt;"}, {'&', "&amp;"}};
  std::string escaped;
  for (const char c : text) escaped += entities.contains(c) ? entities.at(c) : std::string(1, c);
  return escaped;
}

struct Language {
  std::string extension;
  std::map<OptionType, std::vector<std::string>> types;  // A member is written for each.
  std::string member;
  std::string listing;  // How the class hands the member over.
  std::string options_class;
  std::string choice;
  std::string enumeration;
};

Language Java() {
  using enum OptionType;
  return {".java",
          {{kNumber, {"double"}},
           {kInteger, {"long"}},
           {kSwitch, {"boolean"}},
           {kChoice, {"$enum$"}},
           {kText, {"String"}},
           {kNumbers, {"double..."}},
           {kNamedNumbers, {"Map<?, ? extends Number>", "double", "String"}}},
          R"(
    /** $doc$ */
    public Builder $camel$($type$ value) {
      values.put("$name$", OptionValues.normalize(value));
      return this;
    }
)",
          "",
          R"(package org.sparsel1;

import java.util.Map;
import java.util.TreeMap;

/** Immutable options for $purpose$. One that is not set keeps its default. */
public final class $class$ extends OptionValues {
  private static final long serialVersionUID = 1;

  private $class$(Map<String, Object> values) {
    super(values);
  }

  /** Returns options of which none is set. */
  public static $class$ defaults() {
    return builder().build();
  }

  /** Returns a builder with nothing set. */
  public static Builder builder() {
    return new Builder(Map.of());
  }

  /** Returns a builder that starts from these options. */
  public Builder toBuilder() {
    return new Builder(values());
  }

  /** Collects options. In a map of numbers, the empty key stands for all others. */
  public static final class Builder {
    private final Map<String, Object> values;

    private Builder(Map<String, Object> first) {
      values = new TreeMap<>(first);
    }

    /** Returns the options, or throws IllegalArgumentException for a name or a value that is wrong. */
    public $class$ build() {
      return new $class$(values);
    }

    /** Sets an option as the command line would, as in {@code set("threads", "2")}. */
    public Builder set(String name, String value) {
      values.put(name, OptionValues.normalize(value));
      return this;
    }
$members$  }
}
)",
          "  /** {@code $name$}. */\n  $shouted$,\n",
          R"(package org.sparsel1;

/** $doc$ */
public enum $enum$ {
$choices$}
)"};
}

Language Csharp() {
  using enum OptionType;
  return {".g.cs",
          {{kNumber, {"double"}},
           {kInteger, {"long"}},
           {kSwitch, {"bool"}},
           {kChoice, {"$enum$"}},
           {kText, {"string"}},
           {kNumbers, {"IReadOnlyList<double>"}},
           {kNamedNumbers, {"NamedNumbers"}}},
          R"(    /// <summary>$doc$</summary>
    public $type$? $pascal$ { get; init; }

)",
          "        (\"$name$\", $pascal$),\n",
          R"(#nullable enable
namespace Sparsel1;

/// <summary>Options for $purpose$. One that is null keeps its default.</summary>
public sealed record $class$
{
$members$    internal OptionsHandle ToNative() => OptionValues.ToNative([
$listing$    ]);
}
)",
          "    /// <summary><c>$name$</c></summary>\n    $pascal$,\n",
          R"(namespace Sparsel1;

/// <summary>$doc$</summary>
public enum $enum$
{
$choices$}
)"};
}

std::map<std::string, std::string> Spellings(std::string_view name) {
  return {{"name", std::string(name)},
          {"camel", Camel(name)},
          {"pascal", Pascal(name)},
          {"shouted", Shouted(name)}};
}

void WriteOptions(const Language& language, const std::filesystem::path& folder, bool for_reading) {
  const std::string prefix = for_reading ? "Read" : "";
  std::string members;
  std::string listing;
  for (const OptionSpec& spec : OptionTable()) {
    if ((spec.jobs == kReadJob) != for_reading) continue;
    auto words = Spellings(spec.name);
    words.insert({{"doc", Documentation(spec)}, {"enum", prefix + Pascal(spec.name)}});
    for (const std::string& type : language.types.at(spec.type))
      members += Fill(Fill(language.member, {{"type", type}}), words);
    listing += Fill(language.listing, words);
    if (spec.type != OptionType::kChoice) continue;
    for (const std::string_view choice : spec.choices)
      words["choices"] += Fill(language.choice, Spellings(choice));
    WriteAtomically(folder / (words["enum"] + language.extension),
                    Fill(language.enumeration, words));
  }
  WriteAtomically(
      folder / (prefix + "Options" + language.extension),
      Fill(language.options_class, {{"class", prefix + "Options"},
                                    {"purpose", for_reading ? "reading a file" : "training"},
                                    {"members", members},
                                    {"listing", listing}}));
}

}  // namespace
}  // namespace sparsel1

int main(int argc, char** argv) try {
  using namespace sparsel1;
  if (argc != 3) throw std::invalid_argument("usage: write_typed_options java|csharp FOLDER");
  const Language language = std::string_view(argv[1]) == "java" ? Java() : Csharp();
  for (const bool for_reading : {false, true}) WriteOptions(language, argv[2], for_reading);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
