#include <algorithm>
#include <cmath>

#include "data/row_matrix.h"
#include "sparsel1/dataset.h"

namespace sparsel1 {
namespace {

void DescribeNonzeros(const RowMatrix& matrix, Description& description) {
  const Buffer<char> occurs = matrix.MarkUsedColumns();
  for (Index column = 0; column < matrix.num_columns; ++column) {
    if (occurs[column] == 0) continue;
    description.last_feature = matrix.FeatureOf(column);
    if (description.num_features++ == 0) description.first_feature = description.last_feature;
  }
  matrix.VisitValues([&](auto value) {
    double least = value[0];
    double greatest = value[0];
    for (std::int64_t k = 1; k < description.num_nonzeros; ++k) {
      least = std::min<double>(least, value[k]);
      greatest = std::max<double>(greatest, value[k]);
    }
    description.min_value = least;
    description.max_value = greatest;
  });
}

}  // namespace

Description Describe(const Dataset& data) {
  const RowMatrix& matrix = data.features().storage();
  Description description;
  description.num_rows = matrix.num_rows();
  description.num_nonzeros = matrix.num_nonzeros();
  description.total_weight = data.total_weight();
  if (description.num_nonzeros > 0) DescribeNonzeros(matrix, description);
  for (std::int64_t row = 0; row < matrix.num_rows(); ++row) {
    if (matrix.offsets[row] == matrix.offsets[row + 1]) ++description.num_empty_rows;
  }
  description.num_unlabelled_rows =
      matrix.num_rows() - std::ranges::count_if(data.labels().values(),
                                                [](double label) { return !std::isnan(label); });
  std::vector<LabelClass> classes = data.labels().Classes(Description::kMaxListedClasses + 1);
  if (classes.size() <= Description::kMaxListedClasses) description.classes = std::move(classes);
  return description;
}

}  // namespace sparsel1
