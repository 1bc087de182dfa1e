#pragma once

#include <span>

#include "batch/newton/column_store.h"
#include "objective/row_sums.h"

namespace sparsel1 {

// The work that Gram takes, for `num_columns` columns that have `num_entries` in all.
double GramWork(std::int64_t num_rows, std::int64_t num_columns, std::int64_t num_entries);

// The loss's Hessian on a few coordinates: Σ_i (curvature_i + extra_curvature) x_i x_iᵀ / n.
template <class Real>
Eigen::MatrixXd Gram(const ColumnStore<Real>& columns, std::span<const Index> coordinates,
                     const RowState<Real>* states, double extra_curvature, ThreadTeam& team);

}  // namespace sparsel1
