#include "sparsel1/matrix.h"

#include <numeric>
#include <string>

#include "data/matrix_builder.h"
#include "data/value_form.h"
#include "sparsel1/error.h"

namespace sparsel1 {
namespace {

template <class Array>
std::int64_t SizeOf(const Array& array) {
  return std::visit([](auto span) { return std::ssize(span); }, array);
}

std::int64_t At(const IntegerArray& array, std::int64_t i) {
  return std::visit([i](auto span) -> std::int64_t { return span[i]; }, array);
}

void RequireSize(std::int64_t size, const std::string& what) {
  if (size < 0 || size > kMaxIndex) {
    throw DataError("the number of " + what + " must be from 0 to " + std::to_string(kMaxIndex) +
                    ", got " + std::to_string(size));
  }
}

void RequireCompressed(const IntegerArray& offsets, const IntegerArray& indices,
                       const RealArray& values) {
  const std::int64_t count = SizeOf(values);
  if (SizeOf(indices) != count) {
    throw DataError("there are " + std::to_string(SizeOf(indices)) + " indices for " +
                    std::to_string(count) + " values");
  }
  if (SizeOf(offsets) == 0 || At(offsets, 0) != 0 || At(offsets, SizeOf(offsets) - 1) != count) {
    throw DataError("offsets must start at 0 and end at the number of values, " +
                    std::to_string(count));
  }
  for (std::int64_t i = 1; i < SizeOf(offsets); ++i) {
    if (At(offsets, i) < At(offsets, i - 1)) {
      throw DataError("offsets must not decrease, but offset " + std::to_string(i) + " does");
    }
  }
}

Matrix WithEncoding(RowMatrix matrix, Encoding encoding) {
  matrix.encoding = std::make_shared<const Encoding>(std::move(encoding));
  return Matrix(std::move(matrix));
}

// Checks, sorts and merges the entries of each row. first(row) and first(row + 1) bound them.
template <class First, class Feature, class Value>
Matrix Collect(std::int64_t num_rows, Encoding encoding, First first, Feature feature,
               Value value) {
  RowMatrix matrix = CollectRows(num_rows, [&](std::int64_t row, RowBlock& block) {
    for (std::int64_t k = first(row), end = first(row + 1); k < end; ++k) {
      if (!IsValidEntry(feature[k], value[k])) [[unlikely]]
        RefuseEntry("row " + std::to_string(row + 1), feature[k], value[k]);
      block.Add(feature[k], value[k]);
      encoding.last_index = std::max<FeatureId>(encoding.last_index, feature[k]);
    }
  });
  return WithEncoding(std::move(matrix), std::move(encoding));
}

// Whether each run's indices rise, and all are from 0 to kMaxIndex.
template <class Integer>
bool AreInOrder(const IntegerArray& offsets, std::span<const Integer> indices) {
  int faults = 0;
  for (std::int64_t run = 1; run < SizeOf(offsets); ++run) {
    const std::int64_t begin = At(offsets, run - 1);
    const std::int64_t end = At(offsets, run);
    for (std::int64_t k = begin + 1; k < end; ++k) faults |= indices[k] <= indices[k - 1] ? 1 : 0;
    if (begin < end && (indices[begin] < 0 || indices[end - 1] >= kMaxIndex)) return false;
  }
  return faults == 0;
}

template <class Integer, class Real>
Matrix FromRows(const IntegerArray& offsets, std::span<const Integer> features,
                std::span<const Real> values) {
  const std::int64_t num_rows = SizeOf(offsets) - 1;
  const auto first = [&](std::int64_t row) { return At(offsets, row); };
  const ValueForm form(values);
  if (form.num_zeros + form.num_invalid > 0 || !AreInOrder(offsets, features))
    return Collect(num_rows, {.first_index = 0}, first, features, values);
  RowMatrix matrix = RowMatrix::Empty(num_rows);
  for (std::int64_t row = 1; row <= num_rows; ++row) matrix.offsets[row] = first(row);
  Index* columns = matrix.columns.Extend(std::ssize(features));
  Index last = 0;
  form.Store(matrix, [&](auto store) {
    for (std::int64_t k = 0; k < std::ssize(values); ++k) {
      columns[k] = static_cast<Index>(features[k]);
      last = std::max(last, columns[k]);
      store(k, values[k]);
    }
  });
  return WithEncoding(MatrixBuilder(std::move(matrix), last).Finish(),
                      {.first_index = 0, .last_index = static_cast<FeatureId>(last)});
}

Encoding EncodingOfColumns(std::int64_t num_columns, std::int64_t first_feature) {
  RequireSize(num_columns, "columns");
  if (first_feature != 0 && first_feature != 1)
    throw DataError("the first feature must be 0 or 1, got " + std::to_string(first_feature));
  return {.first_index = static_cast<FeatureId>(first_feature),
          .last_index =
              static_cast<FeatureId>(std::max<std::int64_t>(first_feature + num_columns - 1, 0)),
          .layout = Encoding::Layout::kColumns};
}

// Each row's count, summed up and shifted by one, so that filling the rows leaves CSR's offsets.
template <class Row>
Buffer<std::int64_t> ShiftedRowOffsets(std::span<const Row> rows, std::int64_t num_rows) {
  Buffer<std::int64_t> offsets(num_rows + 2);
  for (const Row& row : rows) {
    if (row < 0 || row >= num_rows) {
      throw DataError("entry " + std::to_string(&row - rows.data()) + " has row index " +
                      std::to_string(row) + ", but there are " + std::to_string(num_rows) +
                      " rows");
    }
    ++offsets[row + 2];
  }
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  return offsets;
}

// Its rows were filled from an array's columns. They are fit for use unless they need tidying.
Matrix FinishColumns(RowMatrix matrix, const Encoding& encoding, bool needs_tidying) {
  if (!needs_tidying) {
    const auto last = static_cast<Index>(encoding.last_index);
    return WithEncoding(MatrixBuilder(std::move(matrix), last).Finish(), encoding);
  }
  std::optional<Matrix> tidy;
  matrix.VisitValues([&](auto value) {
    const auto first = [&](std::int64_t row) { return matrix.offsets[row]; };
    tidy = Collect(matrix.num_rows(), encoding, first, matrix.columns.data(), value);
  });
  return *tidy;
}

template <class Row, class Real>
Matrix Transpose(std::int64_t num_rows, const IntegerArray& column_offsets,
                 std::span<const Row> rows, std::span<const Real> values,
                 const Encoding& encoding) {
  ValueForm form(values);
  const bool has_zeros = std::exchange(form.num_zeros, 0) > 0;  // They are stored for now.
  RowMatrix matrix;
  matrix.offsets = ShiftedRowOffsets(rows, num_rows);
  std::int64_t* cursors = matrix.offsets.data() + 1;
  Index* columns = matrix.columns.Extend(std::ssize(values));
  form.Store(matrix, [&](auto store) {
    for (Index column = 0; column + 1 < SizeOf(column_offsets); ++column) {
      const std::int64_t end = At(column_offsets, column + 1);
      for (std::int64_t k = At(column_offsets, column); k < end; ++k) {
        const std::int64_t position = cursors[rows[k]]++;
        columns[position] = static_cast<Index>(encoding.first_index + column);
        store(position, values[k]);
      }
    }
  });
  matrix.offsets.Truncate(num_rows + 1);
  return FinishColumns(std::move(matrix), encoding,
                       has_zeros || form.num_invalid > 0 || !AreInOrder(column_offsets, rows));
}

// Several rows at a time, so that a column-major array is read in whole cache lines.
template <class Real>
Matrix Sparsify(std::int64_t num_rows, std::int64_t num_columns, std::span<const Real> values,
                DenseOrder order, const Encoding& encoding) {
  const std::int64_t row_stride = order == DenseOrder::kRowMajor ? num_columns : 1;
  const std::int64_t column_stride = order == DenseOrder::kRowMajor ? 1 : num_rows;
  const ValueForm form(values);
  RowMatrix matrix = RowMatrix::Empty(num_rows);
  Index* columns = matrix.columns.Extend(std::ssize(values) - form.num_zeros);
  std::vector<Real> panel;
  form.Store(matrix, [&](auto store) {
    std::int64_t k = 0;
    ForEachBlock({0, num_rows}, std::clamp<std::int64_t>(16384 / (num_columns + 1), 8, 64),
                 [&](Range rows) {
                   panel.resize(rows.size() * num_columns);
                   for (std::int64_t column = 0; column < num_columns; ++column) {
                     for (std::int64_t i = 0; i < rows.size(); ++i)
                       panel[i * num_columns + column] =
                           values[(rows.begin + i) * row_stride + column * column_stride];
                   }
                   for (std::int64_t i = 0; i < rows.size(); ++i) {
                     for (std::int64_t column = 0; column < num_columns; ++column) {
                       const Real value = panel[i * num_columns + column];
                       if (value == 0) continue;
                       columns[k] = static_cast<Index>(encoding.first_index + column);
                       store(k++, value);
                     }
                     matrix.offsets[rows.begin + i + 1] = k;
                   }
                 });
  });
  return FinishColumns(std::move(matrix), encoding, form.num_invalid > 0);
}

}  // namespace

Matrix::Matrix(RowMatrix storage)
    : storage_(std::make_shared<const RowMatrix>(std::move(storage))) {}

std::int64_t Matrix::num_rows() const { return storage_->num_rows(); }

std::int64_t Matrix::num_nonzeros() const { return storage_->num_nonzeros(); }

Matrix Matrix::FromCsr(IntegerArray row_offsets, IntegerArray features, RealArray values) {
  RequireCompressed(row_offsets, features, values);
  RequireSize(SizeOf(row_offsets) - 1, "rows");
  return std::visit([&](auto feature, auto value) { return FromRows(row_offsets, feature, value); },
                    features, values);
}

Matrix Matrix::FromCsc(std::int64_t num_rows, IntegerArray column_offsets, IntegerArray rows,
                       RealArray values, std::int64_t first_feature) {
  RequireSize(num_rows, "rows");
  RequireCompressed(column_offsets, rows, values);
  const Encoding encoding = EncodingOfColumns(SizeOf(column_offsets) - 1, first_feature);
  return std::visit(
      [&](auto row, auto value) {
        return Transpose(num_rows, column_offsets, row, value, encoding);
      },
      rows, values);
}

Matrix Matrix::FromDense(std::int64_t num_rows, std::int64_t num_columns, RealArray values,
                         DenseOrder order, std::int64_t first_feature) {
  RequireSize(num_rows, "rows");
  Encoding encoding = EncodingOfColumns(num_columns, first_feature);
  encoding.layout = Encoding::Layout::kDense;
  if (SizeOf(values) != num_rows * num_columns) {
    throw DataError("a matrix of " + std::to_string(num_rows) + " by " +
                    std::to_string(num_columns) + " cannot have " + std::to_string(SizeOf(values)) +
                    " values");
  }
  return std::visit(
      [&](auto value) { return Sparsify(num_rows, num_columns, value, order, encoding); }, values);
}

}  // namespace sparsel1
