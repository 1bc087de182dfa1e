#pragma once

#include "data/row_matrix.h"

namespace sparsel1 {

// Of a column's non-zeros. Sums are about its first value, so that a large mean does not cancel the
// spread.
struct Moments {
  double pivot;
  double weight;
  double sum;
  double squares;

  void operator+=(const Moments& other);
  // Given the `total` weight of all rows.
  [[nodiscard]] double Deviation(double total) const;
};

// Adds the rows to each column's moments, and returns their total weight. `weights` may be empty.
double AddMoments(const RowMatrix& matrix, Range rows, std::span<const double> weights,
                  Moments* moments);

// Each column's, weighted and over 1/W. `weights` may be empty.
std::vector<double> StandardDeviations(const RowMatrix& matrix, std::span<const double> weights,
                                       ThreadTeam& team);

// Those that hold a table's numbers and dates, which are standardised by default.
std::vector<Index> NumberColumns(const RowMatrix& matrix);

}  // namespace sparsel1
