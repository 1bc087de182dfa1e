#pragma once

#include <string>
#include <vector>

#include "objective/row_sums.h"
#include "sparsel1/loss.h"

namespace sparsel1 {

// What the driver asks of every block.
struct Request {
  enum class Topic : std::int32_t { kLabels, kCensus, kColumns, kSums };

  struct Head {
    Topic topic = Topic::kLabels;
    Loss loss = Loss::kLogistic;
    double positive = 0;  // The label of that class.
    Range window{};       // The features of a census, or the coordinates of sums.
    double tally_unit = 1;
    std::int32_t wants_moments = 0;
    Index first_feature = 0;
    std::int64_t num_coordinates = 0;
  };
  // Its non-zero weights.
  struct Point {
    Derivatives wanted;
    std::vector<Index> places;
    std::vector<double> weights;
  };

  Head head;
  std::vector<Point> points{};
  std::vector<Index> columns{};  // The ascending features that a narrow copy keeps,
  std::vector<Index> places{};   // and the column that each becomes.

  static Request Read(std::string_view bytes);
  [[nodiscard]] std::string Write() const;
};

}  // namespace sparsel1
