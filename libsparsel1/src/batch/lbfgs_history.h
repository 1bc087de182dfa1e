#pragma once

#include <deque>
#include <functional>

#include "objective/row_sums.h"

namespace sparsel1 {

// The last few steps s and gradient changes y, which stand in for the inverse Hessian H.
class LbfgsHistory {
 public:
  explicit LbfgsHistory(std::int64_t capacity) : capacity_(capacity) {}

  void Add(Vector step, Vector gradient_change);
  // From one ascending set of coordinates to another. The new ones have had no part in any pair.
  void Move(std::span<const Index> from, std::span<const Index> to);
  void Clear() { pairs_.clear(); }
  [[nodiscard]] std::int64_t size() const { return std::ssize(pairs_); }

  // −H·gradient by the two-loop recursion, from the multiple of `initial` that fits the last pair.
  // With a 0/1 mask `free`, everything is restricted to the coordinates that it marks.
  [[nodiscard]] Vector Direction(const Vector& gradient,
                                 const std::function<Vector(const Vector&)>& initial,
                                 const Vector* free = nullptr) const;

 private:
  struct Pair {
    Vector step;
    Vector gradient_change;
  };

  std::int64_t capacity_;
  std::deque<Pair> pairs_;  // Newest first.
};

}  // namespace sparsel1
