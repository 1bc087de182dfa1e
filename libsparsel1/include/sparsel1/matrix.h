#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <variant>

namespace sparsel1 {

/// A feature's name: its index in a LIBSVM file, or its column in an array.
using FeatureId = std::uint64_t;
/// Other languages hold features as signed numbers.
inline constexpr FeatureId kMaxFeature = (FeatureId{1} << 63U) - 1;

using IntegerArray = std::variant<std::span<const std::int32_t>, std::span<const std::int64_t>>;
using RealArray = std::variant<std::span<const float>, std::span<const double>>;

enum class DenseOrder { kRowMajor, kColumnMajor };

/// Squares and sums of larger values would overflow.
inline constexpr double kMaxMagnitude = 1e100;

struct RowMatrix;

/// An immutable matrix of feature values. Copies share their storage.
///
/// The factories copy their input and throw DataError if it is inconsistent or not finite.
/// Indices may be unsorted; repeated ones are added up. Columns become features that count from
/// `first_feature`, which is 0, or 1 to agree with a LIBSVM file.
class Matrix {
 public:
  static Matrix FromCsr(IntegerArray row_offsets, IntegerArray features, RealArray values);
  static Matrix FromCsc(std::int64_t num_rows, IntegerArray column_offsets, IntegerArray rows,
                        RealArray values, std::int64_t first_feature = 0);
  static Matrix FromDense(std::int64_t num_rows, std::int64_t num_columns, RealArray values,
                          DenseOrder order = DenseOrder::kRowMajor, std::int64_t first_feature = 0);

  explicit Matrix(RowMatrix storage);

  [[nodiscard]] std::int64_t num_rows() const;
  [[nodiscard]] std::int64_t num_nonzeros() const;
  /// Writes the rows as FromCsr takes them. Throws DataError unless the arrays are of that size.
  void ToCsr(std::span<std::int64_t> row_offsets, std::span<std::int64_t> features,
             std::span<double> values) const;
  /// The same by column, for the features that occur.
  void ToCsc(std::span<std::int64_t> features, std::span<std::int64_t> column_offsets,
             std::span<std::int32_t> rows, std::span<double> values) const;
  [[nodiscard]] const RowMatrix& storage() const { return *storage_; }

 private:
  std::shared_ptr<const RowMatrix> storage_;
};

}  // namespace sparsel1
