#include <array>

#include "sparsel1/error.h"
#include "sparsel1/options.h"
#include "sparsel1/text.h"

namespace sparsel1 {
namespace {

// An option that means nothing, or cannot work, under another option's value.
struct Conflict {
  std::string_view option;
  std::string_view value;  // Empty for any.
  std::string_view other;
  std::string_view other_value;
};

constexpr std::array kConflicts = std::to_array<Conflict>({
    {"history", "", "engine", "newton"},
    {"schedule", "one-pass", "engine", "newton"},
    {"positive", "", "loss", "squared"},
    {"clip", "", "loss", "logistic"},
    {"clip", "", "loss", "hinge"},
    {"positive", "", "loss", "poisson"},
    {"positive", "", "loss", "multinomial"},
    {"class-weights", "", "loss", "squared"},
    {"class-weights", "", "loss", "poisson"},
    {"loss", "squared", "solver", "stabilized"},
    {"loss", "hinge", "solver", "auto"},
    {"loss", "hinge", "solver", "lbfgs-star"},
    {"lambda", "", "shrinkage", "rounding"},
    {"threshold", "", "shrinkage", "subgradient"},
    {"period", "", "shrinkage", "subgradient"},
    {"rates", "adaptive", "shrinkage", "subgradient"},
    {"rates", "inverse-sqrt", "shrinkage", "subgradient"},
});

std::string JobName(unsigned job) {
  if (job == kReadJob) return "reading";
  if (job == kFitJob) return "a single fit";
  return std::string(job == kPathJob ? "a path" : "cross-validation") +
         ", which takes its penalties from cs or lambdas";
}

}  // namespace

void Options::Validate(unsigned job) const {
  const auto solver = Get<std::string>("solver");
  for (const auto& [name, value] : values_) {
    const OptionSpec& spec = FindOption(name);
    if ((spec.jobs & job) == 0)
      throw OptionError(Quote(name) + " does not apply to " + JobName(job));
    if (spec.AppliesTo(solver)) continue;
    std::string message =
        Quote(name) + " does not apply to the solver " + Quote(solver) + ", only to";
    for (const std::string_view other : spec.solvers) (message += " ") += Quote(other);
    if (name == "c" && solver != "stabilized")
      message += "; a stream has no length, so give lambda";
    throw OptionError(message);
  }
  for (const auto& [first, second] : {std::pair{"c", "lambda"},
                                      {"c", "max-features"},
                                      {"lambda", "max-features"},
                                      {"cs", "lambdas"},
                                      {"cs", "grid-size"},
                                      {"lambdas", "grid-size"},
                                      {"cs", "grid-ratio"},
                                      {"lambdas", "grid-ratio"}}) {
    if (values_.contains(first) && values_.contains(second)) {
      throw OptionError(std::string(first) + " and " + second +
                        " both set the penalty; give only one");
    }
  }
  const auto loss = Get<std::string>("loss");
  if (!FindOption("tolerance").AppliesTo(solver)) {
    if (job != kFitJob)
      throw OptionError("paths and cross-validation need the solver 'auto' or 'lbfgs-star'");
    if (loss != "logistic" && loss != "squared" && loss != "hinge") {
      throw OptionError("the loss " + Quote(loss) + " does not apply to the solver " +
                        Quote(solver));
    }
  }
  for (const auto& [option, value, other, other_value] : kConflicts) {
    if (values_.contains(option) && (value.empty() || Get<std::string>(option) == value) &&
        Get<std::string>(other) == other_value) {
      throw OptionError(
          (value.empty() ? Quote(option) : "the " + std::string(option) + " " + Quote(value)) +
          " does not apply to the " + std::string(other) + " " + Quote(other_value));
    }
  }
  if (Get<bool>("low-memory") &&
      (Get<std::string>("engine") == "newton" || Find<std::string>("schedule") == "one-pass")) {
    throw OptionError(
        "the engine 'newton' and the schedule 'one-pass' copy the data, which low-memory rules "
        "out");
  }
  if (Get<std::string>("shrinkage") == "rounding" && !values_.contains("threshold")) {
    throw OptionError("the shrinkage 'rounding' needs a threshold");
  }
}

}  // namespace sparsel1
