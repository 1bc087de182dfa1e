#include <gtest/gtest.h>

#include "fuzz/targets.h"

namespace sparsel1::fuzz {
namespace {

TEST(Fuzzing, NoCommittedInputShowsAFault) {
  for (const auto& [name, target] : CoreTargets()) EXPECT_GT(Replay(name, target), 0) << name;
}

}  // namespace
}  // namespace sparsel1::fuzz
