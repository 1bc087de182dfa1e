#pragma once

#include <string>

namespace sparsel1 {

/// In double quotes if it needs them.
std::string QuoteCsvCell(const std::string& text);

/// The text as one cell that a spreadsheet shows and does not evaluate.
std::string ToCsvCell(std::string text);

}  // namespace sparsel1
