#pragma once

#include "io/input.h"

namespace sparsel1 {

// Each holds the whole file's text in memory.
Dataset ReadCsv(Input& input, const ReadSettings& settings);
Dataset ReadArff(std::string_view text, const ReadSettings& settings);
Dataset ReadMatrixMarket(std::string_view text, const ReadSettings& settings);

}  // namespace sparsel1
