#pragma once

#include "io/input.h"

namespace sparsel1 {

// The format of a text that begins so.
Format Recognize(std::string_view head, const ReadSettings& settings);

}  // namespace sparsel1
