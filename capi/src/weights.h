#pragma once

// A model's weights on their way into a caller's arrays, which have room for them.

#include <cmath>

#include "handles.h"

namespace sparsel1::capi {

inline const Output& OutputOf(const Model& model, int64_t output) {
  return model.outputs()[Position(output, model.outputs().size(), "output")];
}

inline void CopyWeights(const Output& output, std::span<int64_t> features,
                        std::span<double> weights) {
  for (std::size_t k = 0; k < output.coefficients.size(); ++k) {
    features[k] = static_cast<int64_t>(output.coefficients[k].feature);
    weights[k] = output.coefficients[k].weight;
  }
}

inline void CopySelection(const Model& model, const Output& output, std::span<double> shares) {
  for (std::size_t k = 0; k < output.coefficients.size(); ++k) {
    shares[k] = model.selection().empty()
                    ? std::nan("")
                    : model.SelectionProbability(output.coefficients[k].feature);
  }
}

}  // namespace sparsel1::capi
