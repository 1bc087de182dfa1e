#pragma once

#include <string>
#include <string_view>

#include "sparsel1/files.h"
#include "sparsel1/model.h"
#include "sparsel1/raw_table.h"

namespace sparsel1 {

/// Each returns a file's contents, as docs/export.md describes them, and throws OptionError if the
/// format cannot express the model.

/// CSV. Standardised weights need the features' spread, which a table's model knows, and which
/// otherwise comes from `data`.
std::string ExportCoefficients(const Model& model, const Dataset* data = nullptr);
std::string ExportCoefficients(const Model& model, std::span<const Coefficient> deviations);

std::string ExportLiblinear(const Model& model);

/// With `sparse`, a row is given as its non-zeros. Named features always are.
std::string ExportOnnx(const Model& model, bool sparse = false);

/// By name: `csv`, `liblinear`, `onnx` or `onnx-sparse`. Only the first takes `data`.
std::string ExportModel(const Model& model, std::string_view format, const Dataset* data = nullptr);

/// CSV with each row's cells, or else its number, and then its prediction. The second of two
/// classes is predicted above the threshold, on the scale of Diagnosis.
void ExportPredictions(const Model& model, const Dataset& data, const RawTable& cells,
                       double threshold, const Sink& sink);

}  // namespace sparsel1
