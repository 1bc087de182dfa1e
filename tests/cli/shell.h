#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {

// For the last job of a shell. Exactly SIGINT and SIGTERM are blocked once solving has begun. While
// the shell forks, it blocks those and SIGCHLD.
inline constexpr const char* kInterruptOnceSolving =
    "until grep -q '^SigBlk:.0*4002$' /proc/$!/status; do kill -0 $! || exit; done\n"
    "kill -INT $!; wait $!";

// Runs shell commands as a user would, in a folder that starts with fixture T as t.svm.
class Cli : public ::testing::Test {
 protected:
  struct Outcome {
    int status;
    std::string out;
    std::string err;

    [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }
  };

  Cli() { folder.Write("t.svm", kFixtureT); }

  Outcome Run(const std::string& command) {  // NOLINT(*-const)
    folder.Write("script", "PATH=\"" SPARSEL1_BIN_DIR "\":$PATH\n" + command + "\n");
    const std::string line =
        "cd '" + folder.path().string() + "' && bash script >out 2>err </dev/null";
    // NOLINTNEXTLINE(bugprone-command-processor,concurrency-mt-unsafe): the tests use shell syntax.
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), folder.Read("out"), folder.Read("err")};
  }

  ScratchFolder folder;
};

}  // namespace sparsel1::testing
