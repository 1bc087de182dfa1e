#pragma once

#include <istream>
#include <string>

#include "online/ensemble.h"
#include "sparsel1/options.h"

namespace sparsel1 {

struct Checkpoint {
  Options options;  // Without those that only govern a run.
  Ensemble ensemble;
};

std::string SerializeCheckpoint(const Options& options, const Ensemble& ensemble);
// Throws DataError, starting with `name`, unless the input is a whole, undamaged checkpoint.
Checkpoint ReadCheckpoint(std::istream& input, const std::string& name);

}  // namespace sparsel1
