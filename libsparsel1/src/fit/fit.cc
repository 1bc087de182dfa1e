#include "sparsel1/fit.h"

#include "batch/fitter.h"
#include "online/stabilized/stabilized.h"
#include "select/path_walker.h"
#include "sparsel1/error.h"
#include "sparsel1/online.h"

namespace sparsel1 {

Model Fit(const Dataset& data, const Options& options, const Observer& observer,
          const std::stop_token& stop, const Model* start) {
  options.Validate();
  data.RequireLabelledRows();
  if (IsOnline(options)) {
    OnlineLearner learner(options, start);
    learner.Train(data, observer, stop);
    return learner.Snapshot();
  }
  Monitor monitor(options, observer, stop);
  if (options.Get<std::string>("solver") == "stabilized")
    return FitStabilized(data, options, start, monitor);
  if (!options.given().contains("max-features")) return FitBatch(data, options, start, monitor);
  if (start != nullptr)
    throw OptionError("max-features starts from the empty model, and takes no other");
  return FitToSize(data, options, monitor);
}

}  // namespace sparsel1
