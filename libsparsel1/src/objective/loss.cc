#include "sparsel1/loss.h"

#include <algorithm>
#include <array>

#include "sparsel1/error.h"
#include "sparsel1/text.h"

namespace sparsel1 {
namespace {

// In the order of Loss.
constexpr std::array<std::string_view, 6> kLossNames = {"logistic",      "squared", "hinge",
                                                        "squared-hinge", "poisson", "multinomial"};

}  // namespace

std::string_view LossName(Loss loss) { return kLossNames.at(static_cast<std::size_t>(loss)); }

Loss ParseLoss(std::string_view name) {
  const auto* found = std::ranges::find(kLossNames, name);
  if (found == kLossNames.end()) throw DataError("the loss " + Quote(name) + " is unknown");
  return static_cast<Loss>(found - kLossNames.begin());
}

}  // namespace sparsel1
