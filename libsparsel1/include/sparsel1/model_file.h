#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "sparsel1/model.h"

namespace sparsel1 {

/// The JSON format of docs/formats.md. It reads back exactly, in any locale.
std::string SerializeModel(const Model& model);
/// Throws DataError, starting with `name`, unless the text is a whole model, ours or LIBLINEAR's.
Model ParseModel(std::string_view text, const std::string& name = "model");

/// Replaces the file in one step: whatever happens, it is the old model or the new one.
void SaveModel(const Model& model, const std::filesystem::path& path);
Model LoadModel(const std::filesystem::path& path);

}  // namespace sparsel1
