#pragma once

#include "sparsel1/dataset.h"

namespace sparsel1 {

enum class HoldOutPart { kTraining, kTest };

/// One side of a split that sets about `share` of the rows aside, with classes spread evenly. The
/// split depends on the labels alone, and rows keep their order. Throws OptionError unless the
/// share is from 0 to 0.9.
Dataset HoldOut(const Dataset& data, double share, HoldOutPart part);

}  // namespace sparsel1
