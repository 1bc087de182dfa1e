#include "sparsel1/export.h"

#include "sparsel1/error.h"
#include "sparsel1/text.h"

namespace sparsel1 {

std::string ExportModel(const Model& model, std::string_view format, const Dataset* data) {
  if (format == "csv") return ExportCoefficients(model, data);
  if (data != nullptr) throw OptionError("data applies only to the format csv");
  if (format == "liblinear") return ExportLiblinear(model);
  if (format == "onnx" || format == "onnx-sparse") return ExportOnnx(model, format != "onnx");
  throw OptionError("the format must be one of csv, liblinear, onnx, onnx-sparse, got " +
                    Quote(format));
}

}  // namespace sparsel1
