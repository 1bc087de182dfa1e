#pragma once

#include <functional>

#include "io/input.h"
#include "io/parsed_lines.h"

namespace sparsel1 {

// Takes each piece of the file and the number of its first line, counted from 1.
using LinesConsumer = std::function<void(const ParsedLines& lines, std::int64_t first_line)>;

// Parses pieces side by side, and hands them over one at a time and in order, from any thread.
// Memory does not grow with the input.
void StreamLines(Input& input, const ReadSettings& settings, const LinesConsumer& consume,
                 std::size_t chunk_bytes = std::size_t{1} << 18);

}  // namespace sparsel1
