#include <algorithm>
#include <cmath>

#include "handles.h"
#include "sparsel1/text.h"

using namespace sparsel1;
using namespace sparsel1::capi;

namespace {

const NamedField::Value& ValueIn(const Fields& fields, std::string_view name) {
  const auto found = std::ranges::find(fields, name, &NamedField::name);
  if (found == fields.end()) throw ArgumentError("there is no field " + Quote(name) + " here");
  return found->value;
}

struct AsText {
  std::string operator()(std::nullptr_t) const { return ""; }
  std::string operator()(const std::vector<std::string>& items) const {
    std::string text;
    for (const std::string& item : items) (text += text.empty() ? "" : "\n") += EscapeField(item);
    return text;
  }
  std::string operator()(const auto& value) const { return FormatOption(value); }
};

}  // namespace

double sparsel1::capi::NumberIn(const Fields& fields, std::string_view name) {
  const auto as_number = [&]<class T>(const T& value) -> double {
    if constexpr (std::is_arithmetic_v<T>) return static_cast<double>(value);
    if constexpr (std::is_null_pointer_v<T>) return std::nan("");
    throw ArgumentError("the field " + Quote(name) + " is not a number");
  };
  return std::visit(as_number, ValueIn(fields, name));
}

const char* sl1_bytes_data(const sl1_bytes* bytes) {
  return bytes != nullptr ? bytes->bytes.c_str() : "";
}

int64_t sl1_bytes_size(const sl1_bytes* bytes) {
  return bytes != nullptr ? std::ssize(bytes->bytes) : 0;
}

void sl1_bytes_destroy(sl1_bytes* bytes) { delete bytes; }

int64_t sl1_report_size(const sl1_report* report, sl1_error** error) {
  return Guard(error, [&] { return std::ssize(Use(report).fields); });
}

// Every name is a whole literal, so a zero follows it.
const char* sl1_report_name(const sl1_report* report, int64_t position, sl1_error** error) {
  return Guard(error, [&] {
    const Fields& fields = Use(report).fields;
    return fields[Position(position, fields.size(), "field")].name.data();
  });
}

int32_t sl1_report_has(const sl1_report* report, const char* name, sl1_error** error) {
  return Guard(error, [&] {
    return static_cast<int32_t>(
        std::ranges::count(Use(report).fields, Text(name, "name"), &NamedField::name));
  });
}

double sl1_report_number(const sl1_report* report, const char* name, sl1_error** error) {
  return Guard(error, [&] { return NumberIn(Use(report).fields, Text(name, "name")); });
}

sl1_text* sl1_report_text(const sl1_report* report, const char* name, sl1_error** error) {
  return Guard(error, [&] {
    return new sl1_text{std::visit(AsText(), ValueIn(Use(report).fields, Text(name, "name")))};
  });
}

void sl1_report_destroy(sl1_report* report) { delete report; }
