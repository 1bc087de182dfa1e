#include <csignal>
#include <iostream>

#include "command_line.h"
#include "sparsel1/error.h"

namespace {

constexpr int kFailure = 1;
constexpr int kInterrupted = 128 + SIGINT;

int Fail(const std::exception& error, int status) {
  std::cerr << "sparsel1: error: " << sparsel1::MessageOf(error) << '\n';
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file sizes then gives an error, as a full disk does.
  try {
    std::ios::sync_with_stdio(false);
    return sparsel1::cli::RunCommandLine(argc, argv);
  } catch (const sparsel1::Cancelled&) {
    return kInterrupted;
  } catch (const sparsel1::OptionError& error) {
    return Fail(error, sparsel1::cli::kUsageError);
  } catch (const std::exception& error) {
    return Fail(error, kFailure);
  }
}
