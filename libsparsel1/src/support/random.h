#pragma once

#include <cstdint>
#include <numeric>
#include <random>
#include <span>
#include <utility>
#include <vector>

namespace sparsel1 {

using Random = std::mt19937;

// Fisher-Yates. std::shuffle's order differs between standard libraries, and a seed must not.
template <class T>
void Shuffle(std::span<T> items, Random& random) {
  for (std::uint64_t count = items.size(); count > 1; --count) {
    std::swap(items[count - 1], items[(random() * count) >> 32U]);
  }
}

template <class T>
std::vector<T> RandomOrder(std::int64_t size, Random& random) {
  std::vector<T> order(size);
  std::ranges::iota(order, 0);
  Shuffle(std::span(order), random);
  return order;
}

}  // namespace sparsel1
