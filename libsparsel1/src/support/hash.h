#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <string_view>

#include "sparsel1/matrix.h"

namespace sparsel1 {

// std::hash is the identity, under which features such as k·2^32 would all collide.
struct FeatureHash {
  std::size_t operator()(FeatureId feature) const { return XXH3_64bits(&feature, sizeof feature); }
};

// The low bits of XXH3-64 over the index's eight bytes, least significant first. Models store
// these.
inline FeatureId HashFeature(FeatureId feature, int bits) {
  return FeatureHash()(feature) & ((FeatureId{1} << static_cast<unsigned>(bits)) - 1);
}

// A named feature's id: the high 63 bits of XXH3-64 over its name. Models store these.
inline FeatureId HashName(std::string_view name) {
  return XXH3_64bits(name.data(), name.size()) >> 1U;
}

}  // namespace sparsel1
