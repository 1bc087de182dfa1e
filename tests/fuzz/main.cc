// libFuzzer's entry points. SPARSEL1_FUZZ names the target.

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <random>

#include "fuzz/targets.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace {

using Json = nlohmann::ordered_json;

void Collect(Json& tree, std::vector<Json*>& nodes) {
  nodes.push_back(&tree);
  if (!tree.is_structured()) return;
  for (Json& child : tree) Collect(child, nodes);
}

// Changed bytes are seldom JSON any more, so this changes one value. Returns nothing unless the
// text is an object.
std::string MutateJson(std::string_view text, std::minstd_rand& random) {
  static const Json odd_values = Json::parse(R"([null, true, 0, 1, 2, 3, -1, 0.5, 63, 1e-320, 1e300,
    -1e308, 2147483647, 9223372036854775807, 18446744073709551615, "", [], {}, "squared", "poisson",
    "multinomial", "hinge", "table", "names", "indices", "date", "characters", "target", "offset"])");
  if (!text.starts_with('{') || std::ranges::count(text, '[') + std::ranges::count(text, '{') > 500)
    return {};
  Json json = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!json.is_object()) return {};
  std::vector<Json*> nodes;
  Collect(json, nodes);
  Json& node = *nodes[random() % nodes.size()];
  const std::string inner = node.is_string() ? MutateJson(node.get<std::string>(), random) : "";
  if (!inner.empty()) {
    node = inner;
  } else if (node.is_structured() && !node.empty() && random() % 2 == 0) {
    const auto child = std::next(node.begin(), static_cast<int>(random() % node.size()));
    node.is_array() && random() % 2 == 0 ? node.push_back(Json(*child)) : (void)node.erase(child);
  } else {
    node = random() % 2 == 0 ? odd_values[random() % odd_values.size()]
                             : *nodes[random() % nodes.size()];
  }
  return json.dump();
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  std::minstd_rand random(seed);
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const bool has_records = text.starts_with(R"({"format":"sparsel1-checkpoint")");
  const std::string_view head = text.substr(0, has_records ? text.find('\n') : size);
  std::string changed = random() % 4 > 0 ? MutateJson(head, random) : "";
  if (!changed.empty()) changed += text.substr(head.size());
  if (changed.empty() || changed.size() > room) return LLVMFuzzerMutate(data, size, room);
  return changed.copy(reinterpret_cast<char*>(data), room);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace sparsel1::fuzz;
  static const std::string name = std::getenv("SPARSEL1_FUZZ");  // NOLINT(concurrency-mt-unsafe)
  static const Target target = name == "project" ? FuzzProject : CoreTargets().at(name);
  target({reinterpret_cast<const char*>(data), size});
  return 0;
}
