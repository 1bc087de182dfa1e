#include "report.h"

#include <iomanip>
#include <iostream>

#include "sparsel1/text.h"

namespace sparsel1::cli {
namespace {

std::string ScalarText(const Report& value) {
  if (value.is_null()) return "n/a";
  if (value.is_string()) return EscapeField(value.get<std::string>());
  return value.is_number_float() ? FormatNumber(value.get<double>(), 7) : value.dump();
}

std::string FieldText(const Report& value) {
  if (value.is_primitive()) return ScalarText(value);
  std::string text;
  for (const auto& [name, part] : value.items()) {
    text += (text.empty() ? "" : ", ") + (value.is_object() ? name + ": " : "") + ScalarText(part);
  }
  return text;
}

}  // namespace

Report ToReport(const Fields& fields) {
  Report report;
  for (const NamedField& field : fields)
    std::visit([&](const auto& value) { report[std::string(field.name)] = value; }, field.value);
  return report;
}

void Print(const Report& report, bool as_json) {
  if (as_json) {
    std::cout << report.dump() << '\n';
    return;
  }
  std::size_t width = 0;
  for (const auto& field : report.items()) width = std::max(width, field.key().size());
  for (const auto& [name, value] : report.items()) {
    std::cout << std::left << std::setw(static_cast<int>(width) + 2) << name << FieldText(value)
              << '\n';
  }
}

void PrintTable(const Report& rows) {
  std::vector<std::vector<std::string>> cells(1);
  for (const auto& field : rows.front().items()) cells[0].push_back(field.key());
  std::vector<std::size_t> widths(cells[0].size());
  for (const Report& row : rows) {
    std::vector<std::string>& line = cells.emplace_back();
    for (const Report& value : row) line.push_back(ScalarText(value));
  }
  for (const std::vector<std::string>& line : cells) {
    for (std::size_t k = 0; k < line.size(); ++k) widths[k] = std::max(widths[k], line[k].size());
  }
  for (const std::vector<std::string>& line : cells) {
    std::string text;
    for (std::size_t k = 0; k < line.size(); ++k)
      text += line[k] + std::string(widths[k] + 2 - line[k].size(), ' ');
    std::cout << text.erase(text.find_last_not_of(' ') + 1) << '\n';
  }
}

void Warn(const std::string& message) { std::cerr << "sparsel1: warning: " << message << '\n'; }

}  // namespace sparsel1::cli
