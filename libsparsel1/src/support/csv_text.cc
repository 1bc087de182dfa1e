#include "sparsel1/csv_text.h"

#include <cstring>
#include <iomanip>
#include <sstream>

#include "sparsel1/text.h"
#include "support/unicode.h"

namespace sparsel1 {

std::string QuoteCsvCell(const std::string& text) {
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  return (std::ostringstream() << std::quoted(text, '"', '"')).str();
}

std::string ToCsvCell(std::string text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  const bool is_formula = first != std::string::npos && std::strchr("=+-@", text[first]) != nullptr;
  if (is_formula && !(ParseNumber(text) && IsDigit(text.back()))) text.insert(0, "'");
  return QuoteCsvCell(text);
}

}  // namespace sparsel1
