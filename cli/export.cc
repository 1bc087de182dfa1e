#include "sparsel1/export.h"

#include <iostream>

#include "commands.h"
#include "input.h"
#include "outputs.h"
#include "sparsel1/error.h"
#include "sparsel1/files.h"
#include "sparsel1/libsvm_writer.h"
#include "sparsel1/model_file.h"
#include "sparsel1/text.h"

namespace sparsel1::cli {
namespace {

std::string FormatOf(const Arguments& arguments) {
  if (!arguments.export_format.empty()) return arguments.export_format;
  const std::string& name = arguments.output;
  if (name.empty() || name.ends_with(".csv") || name.ends_with(".CSV")) return "csv";
  if (name.ends_with(".onnx")) return "onnx";
  throw OptionError("the name " + Quote(name) + " does not tell the format; give --format");
}

}  // namespace

void Export(const Arguments& arguments) {
  const std::string format = FormatOf(arguments);
  CheckExport(arguments);
  const Model model = LoadModel(arguments.model);
  std::optional<Dataset> data;
  if (!arguments.data.empty()) data = LoadFor(model, arguments, Purpose::kShowing);
  const std::string contents = ExportModel(model, format, data ? &*data : nullptr);
  if (arguments.output.empty()) {
    std::cout << contents;
  } else {
    WriteAtomically(arguments.output, contents);
  }
}

void Select(const Arguments& arguments) {
  const Model model = LoadModel(arguments.model);
  WriteSelected(LoadFor(model, arguments, Purpose::kShowing), model, arguments.renumber, std::cout);
}

}  // namespace sparsel1::cli
