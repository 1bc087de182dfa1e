#include "fuzz/targets.h"

#include "sparsel1/files.h"

namespace sparsel1::fuzz {

const std::map<std::string, Target>& CoreTargets() {
  using Bytes = std::string_view;
  static const std::map<std::string, Target> targets = {
      {"libsvm", [](Bytes bytes) { FuzzData(bytes, "libsvm"); }},
      {"vw", [](Bytes bytes) { FuzzData(bytes, "vw"); }},
      {"csv", [](Bytes bytes) { FuzzData(bytes, "csv"); }},
      {"arff", [](Bytes bytes) { FuzzData(bytes, "arff"); }},
      {"matrix-market", [](Bytes bytes) { FuzzData(bytes, "matrix-market"); }},
      {"model", FuzzModel},
      {"liblinear", [](Bytes bytes) { FuzzModel("solver_type " + std::string(bytes)); }},
      {"checkpoint", FuzzCheckpoint},
      {"cluster", FuzzCluster}};
  return targets;
}

int Replay(const std::string& name, Target target) {
  int count = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(SPARSEL1_SOURCE_DIR "/tests/fuzz/corpus/" + name)) {
    std::ifstream file = OpenForReading(entry.path());
    target(ReadWholeIf(file, name, [](std::string_view /*head*/) { return true; }));
    ++count;
  }
  return count;
}

}  // namespace sparsel1::fuzz
