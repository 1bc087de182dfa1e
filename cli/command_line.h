#pragma once

namespace sparsel1::cli {

inline constexpr int kUsageError = 2;

// Runs the command that the words name, and returns the exit status. What that throws passes on.
int RunCommandLine(int argc, char** argv);

}  // namespace sparsel1::cli
