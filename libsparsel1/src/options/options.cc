#include "sparsel1/options.h"

#include <algorithm>
#include <cmath>

#include "options/lists.h"
#include "sparsel1/csv_text.h"
#include "sparsel1/error.h"
#include "sparsel1/text.h"

namespace sparsel1 {
namespace {

OptionValue Parse(const OptionSpec& spec, const std::string& text) {
  const double number = ParseNumber(text).value_or(std::nan(""));
  switch (spec.type) {
    case OptionType::kNumber:
      if (std::isfinite(number) && spec.range.Contains(number)) return number;
      break;
    case OptionType::kInteger:
      if (spec.range.Contains(number) && number == std::trunc(number) && number < 0x1p63) {
        return static_cast<std::int64_t>(number);
      }
      break;
    case OptionType::kSwitch:
      if (text == "true" || text == "false") return text == "true";
      break;
    case OptionType::kChoice:
      if (std::ranges::find(spec.choices, text) != spec.choices.end()) return text;
      break;
    case OptionType::kText:
      if (IsUtf8(text)) return text;
      break;
    case OptionType::kNumbers:
    case OptionType::kNamedNumbers:
      if (!IsUtf8(text)) break;
      if (spec.choices.empty() || text != spec.choices[0]) ParseList(spec.name, text);
      return text;
  }
  throw OptionError(std::string(spec.name) + " must be " + spec.Rule() + ", got " + Quote(text));
}

}  // namespace

std::string FormatOption(const OptionValue& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return std::to_string(*integer);
  if (const auto* number = std::get_if<double>(&value)) return FormatNumber(*number);
  return std::get<std::string>(value);
}

const OptionSpec& FindOption(std::string_view name) {
  const std::span<const OptionSpec> table = OptionTable();
  const auto spec = std::ranges::find(table, name, &OptionSpec::name);
  if (spec == table.end()) throw OptionError("there is no option " + Quote(name));
  return *spec;
}

Options::Options(std::initializer_list<std::pair<std::string_view, OptionValue>> values) {
  for (const auto& [name, value] : values) Set(name, value);
}

Options& Options::Set(std::string_view name, const OptionValue& value) {
  values_.insert_or_assign(std::string(name), Parse(FindOption(name), FormatOption(value)));
  return *this;
}

Options& Options::SetList(std::string_view name, std::span<const std::string> names,
                          std::span<const double> numbers) {
  if (!names.empty() && names.size() != numbers.size()) {
    throw OptionError(std::string(name) + " has " + std::to_string(names.size()) + " names for " +
                      std::to_string(numbers.size()) + " numbers");
  }
  std::string text;
  for (std::size_t k = 0; k < numbers.size(); ++k) {
    const std::string key = names.empty() || names[k].empty() ? "" : names[k] + ":";
    (text += k > 0 ? "," : "") += QuoteCsvCell(key + FormatNumber(numbers[k]));
  }
  return Set(name, text);
}

std::optional<OptionValue> Options::Lookup(std::string_view name) const {
  if (const auto found = values_.find(name); found != values_.end()) return found->second;
  const OptionSpec& spec = FindOption(name);
  if (spec.default_text.empty()) return std::nullopt;
  return Parse(spec, std::string(spec.default_text));
}

}  // namespace sparsel1
