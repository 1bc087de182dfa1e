#pragma once

#include "commands.h"

namespace sparsel1::cli {

// Throws unless each file that training will write can be written, and is no other file of the run.
void CheckOutputs(const Arguments& arguments);
void CheckExport(const Arguments& arguments);

// After Ctrl-C, the file that the user named is left alone, and a warning names the one written.
std::string Destination(const std::string& path, bool interrupted);

// Throws if the folder holds anything, so that no file is overwritten or taken for a new one.
void MakeEmptyFolder(const std::string& path);

}  // namespace sparsel1::cli
