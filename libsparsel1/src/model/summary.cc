#include "sparsel1/summary.h"

#include <algorithm>
#include <array>

#include "sparsel1/text.h"

namespace sparsel1 {
namespace {

struct Wording {
  std::string_view name;
  std::string_view cause;
  std::string_view advice;
};

// In the order of Termination.
constexpr std::array<Wording, 6> kWordings = {{
    {"converged", "", ""},
    {"iteration-limit", "it reached the iteration limit", "; raise max-iterations"},
    {"time-limit", "it reached the time limit", "; raise time-limit"},
    {"cancelled", "it was cancelled", ""},
    {"stalled", "the solver could make no more progress", ""},
    {"finished", "", ""},
}};

const Wording& WordingOf(Termination termination) {
  return kWordings.at(static_cast<std::size_t>(termination));
}

}  // namespace

std::string_view TerminationName(Termination termination) { return WordingOf(termination).name; }

std::optional<Termination> ParseTermination(std::string_view name) {
  const auto* found = std::ranges::find(kWordings, name, &Wording::name);
  if (found == kWordings.end()) return std::nullopt;
  return static_cast<Termination>(found - kWordings.begin());
}

std::string Summary::Warning() const {
  if (rows_look_sorted) {
    return "the rows seem to be sorted by class, so the model leans to the last one; shuffle the "
           "file, or set shuffle";
  }
  const Wording& wording = WordingOf(termination);
  if (wording.cause.empty()) return "";
  std::string text = std::string("the fit has not ") + (accuracy ? "converged: " : "finished: ") +
                     std::string(wording.cause) + " at iteration " + std::to_string(iterations);
  if (accuracy) {
    text += ", with an estimated relative error of " + FormatNumber(accuracy->estimated_error, 2) +
            " against a tolerance of " + FormatNumber(accuracy->tolerance);
  }
  return text + std::string(wording.advice);
}

}  // namespace sparsel1
