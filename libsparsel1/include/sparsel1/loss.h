#pragma once

#include <optional>
#include <string_view>

namespace sparsel1 {

/// What a row with label y costs at margin z. For two classes, y is ±1.
enum class Loss {
  kLogistic,      ///< log(1 + e^(−y z))
  kSquared,       ///< ½ (y − z)²
  kHinge,         ///< max(0, 1 − y z)
  kSquaredHinge,  ///< max(0, 1 − y z)²
  kPoisson,       ///< e^z − y − y (z − log y), which is half the deviance
  kMultinomial,   ///< log Σ_k e^(z_k) − z_y
};

std::string_view LossName(Loss loss);
/// Throws DataError if there is no such loss.
Loss ParseLoss(std::string_view name);

inline bool HasClasses(Loss loss) { return loss != Loss::kSquared && loss != Loss::kPoisson; }

}  // namespace sparsel1
