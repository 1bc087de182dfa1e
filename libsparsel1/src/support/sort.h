#pragma once

#include <bit>
#include <boost/sort/spreadsort/integer_sort.hpp>
#include <cstdint>
#include <functional>
#include <span>

namespace sparsel1 {

// In the order of the numbers, with −0 just before 0.
inline std::uint64_t SortKey(double number) {
  constexpr std::uint64_t kSign = std::uint64_t{1} << 63U;
  const auto bits = std::bit_cast<std::uint64_t>(number);
  return (bits & kSign) != 0 ? ~bits : bits | kSign;
}

// By an unsigned integer key. On millions of items it takes a third of std::sort's time.
template <class Item, class Key>
void RadixSort(std::span<Item> items, Key key) {
  boost::sort::spreadsort::integer_sort(
      items.begin(), items.end(),
      [key](const Item& item, unsigned shift) { return std::invoke(key, item) >> shift; },
      [key](const Item& a, const Item& b) { return std::invoke(key, a) < std::invoke(key, b); });
}

}  // namespace sparsel1
