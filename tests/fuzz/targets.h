#pragma once

// Each target hands any bytes to one parser, and uses what comes back as a front end would. It may
// meet the library's own errors. Anything else that it throws is a fault.

#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

#include "sparsel1/error.h"
#include "sparsel1/model.h"
#include "sparsel1/text.h"

namespace sparsel1::fuzz {

using Target = void (*)(std::string_view bytes);

// By the name of their folder in corpus/.
const std::map<std::string, Target>& CoreTargets();

void FuzzData(std::string_view bytes, const std::string& format);
void FuzzModel(std::string_view bytes);
void FuzzCheckpoint(std::string_view bytes);
void FuzzCluster(std::string_view bytes);
void FuzzProject(std::string_view bytes);

// Saves, loads, exports and scores with it.
void Exercise(const Model& model);

inline void Claim(bool holds, const std::string& claim) {
  if (!holds) throw std::logic_error("it is not so that " + claim);
}

template <class Action>
void MayBeRefused(Action action) {
  try {
    action();
  } catch (const Error& error) {
    Claim(IsUtf8(error.what()) && *error.what() != '\0', "a message is text");
  }
}

template <class Action>
auto MustWork(Action action) try {
  return action();
} catch (const Error& error) {
  throw std::logic_error(std::string("what sparsel1 wrote is refused: ") + error.what());
}

// Runs a target on each of its committed inputs, and returns how many there are.
int Replay(const std::string& name, Target target);

}  // namespace sparsel1::fuzz
