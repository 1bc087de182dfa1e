#include "batch/newton/gram.h"

#include <numeric>

#include "simd/kernels.h"

namespace sparsel1 {
namespace {

double DenseWork(double num_rows, double num_columns) {
  constexpr double kProductsPerWork = 12;
  return num_rows * num_columns * (2 + num_columns / 2 / kProductsPerWork);
}

double SparseWork(double num_rows, double num_entries) {
  return num_entries * (5 + 0.6 * num_entries / num_rows);  // 1/2, and more for uneven rows.
}

// Adds a few rows at a time to the upper triangle, from the pieces of the columns in those rows.
template <class Real>
class GramPart {
 public:
  GramPart(std::int64_t size, const RowState<Real>* states, double extra_curvature)
      : gram_(Eigen::MatrixXd::Zero(size, size)),
        states_(states),
        extra_curvature_(extra_curvature) {}

  void AddDense(Range rows, const std::vector<Column<Real>>& pieces) {
    roots_.resize(rows.size());
    for (std::int64_t i = 0; i < rows.size(); ++i) {
      roots_[i] = std::sqrt(Curvature(rows.begin + i));
    }
    panel_.setZero(rows.size(), gram_.cols());
    ForEachEntry(rows, pieces, [&](std::int64_t i, Index column, double value) {
      panel_(i, column) = roots_[i] * value;
    });
    FastestKernels().add_gram(panel_.data(), rows.size(),
                              {gram_.data(), gram_.rows(), gram_.rows()});
  }

  void AddSparse(Range rows, const std::vector<Column<Real>>& pieces) {
    offsets_.assign(rows.size() + 2, 0);  // Shifted by one, so that filling makes it CSR's.
    ForEachEntry(rows, pieces, [&](std::int64_t i, Index, double) { ++offsets_[i + 2]; });
    std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
    entries_.resize(std::max<std::size_t>(entries_.size(), offsets_.back()));
    ForEachEntry(rows, pieces, [&](std::int64_t i, Index column, double value) {
      entries_[offsets_[i + 1]++] = {column, value};
    });
    for (std::int64_t i = 0; i < rows.size(); ++i) {
      AddOuterProduct(entries_.data() + offsets_[i], offsets_[i + 1] - offsets_[i],
                      Curvature(rows.begin + i));
    }
  }

  Eigen::MatrixXd& gram() { return gram_; }

 private:
  struct Entry {
    Index column;
    double value;
  };

  [[nodiscard]] double Curvature(std::int64_t row) const {
    return states_[row].curvature + extra_curvature_;
  }

  template <class Task>
  static void ForEachEntry(Range rows, const std::vector<Column<Real>>& pieces, Task task) {
    for (Index column = 0; column < std::ssize(pieces); ++column) {
      const Index size = pieces[column].size;
      const double scale = pieces[column].scale();
      pieces[column].Visit([&](auto row, auto value) {
        for (Index k = 0; k < size; ++k) task(row(k) - rows.begin, column, scale * value(k));
      });
    }
  }

  // Two columns of the triangle at a time, which halves the loads and the loop exits.
  void AddOuterProduct(const Entry* entries, Index size, double curvature) {
    Index a = size % 2;
    if (a == 1) {
      gram_(entries[0].column, entries[0].column) +=
          curvature * entries[0].value * entries[0].value;
    }
    for (; a < size; a += 2) {
      double* first = &gram_(0, entries[a].column);
      double* second = &gram_(0, entries[a + 1].column);
      const double first_factor = curvature * entries[a].value;
      const double second_factor = curvature * entries[a + 1].value;
      for (Index b = 0; b <= a; ++b) {
        const Entry entry = entries[b];
        first[entry.column] += first_factor * entry.value;
        second[entry.column] += second_factor * entry.value;
      }
      second[entries[a + 1].column] += second_factor * entries[a + 1].value;
    }
  }

  Eigen::MatrixXd gram_;
  const RowState<Real>* states_;
  double extra_curvature_;
  Vector roots_;
  Eigen::MatrixXd panel_;
  std::vector<Index> offsets_;
  std::vector<Entry> entries_;
};

}  // namespace

double GramWork(std::int64_t num_rows, std::int64_t num_columns, std::int64_t num_entries) {
  const auto rows = static_cast<double>(num_rows);
  return std::min(DenseWork(rows, static_cast<double>(num_columns)),
                  SparseWork(rows, static_cast<double>(num_entries)));
}

template <class Real>
Eigen::MatrixXd Gram(const ColumnStore<Real>& columns, std::span<const Index> coordinates,
                     const RowState<Real>* states, double extra_curvature, ThreadTeam& team) {
  const std::int64_t size = std::ssize(coordinates);
  const auto num_rows = static_cast<double>(columns.num_rows());
  double num_entries = 0;
  for (const Index j : coordinates) num_entries += columns[j].size;
  const double dense_work = DenseWork(num_rows, static_cast<double>(size));
  const double sparse_work = SparseWork(num_rows, num_entries);
  const bool dense = dense_work < sparse_work;
  // Blocks of about half a megabyte.
  const std::int64_t block_rows =
      dense ? 256 : static_cast<std::int64_t>(256 + 30'000 * num_rows / (num_entries + num_rows));

  const int num_parts =
      team.PartsFor(static_cast<std::int64_t>(std::min(dense_work, sparse_work)) / (1 + size / 64));
  std::vector<Eigen::MatrixXd> grams(num_parts);
  team.Run(num_parts, [&](int part) {
    const Range share = EvenShare(columns.num_rows(), part, num_parts);
    GramPart<Real> sum(size, states, extra_curvature);
    std::vector<Column<Real>> remaining;
    for (const Index j : coordinates) {
      remaining.push_back(columns[j].Slice(columns[j].CountBefore(share.begin), columns[j].size));
    }
    std::vector<Column<Real>> pieces(size);
    ForEachBlock(share, block_rows, [&](Range rows) {
      team.ThrowIfStopped();
      for (std::int64_t k = 0; k < size; ++k) {
        const Index count = remaining[k].CountBefore(rows.end);
        pieces[k] = remaining[k].Slice(0, count);
        remaining[k] = remaining[k].Slice(count, remaining[k].size);
      }
      dense ? sum.AddDense(rows, pieces) : sum.AddSparse(rows, pieces);
    });
    grams[part] = std::move(sum.gram());
  });
  for (int part = 1; part < num_parts; ++part) grams[0] += grams[part];
  grams[0] /= num_rows;
  return grams[0].selfadjointView<Eigen::Upper>();
}

template Eigen::MatrixXd Gram(const ColumnStore<float>&, std::span<const Index>,
                              const RowState<float>*, double, ThreadTeam&);
template Eigen::MatrixXd Gram(const ColumnStore<double>&, std::span<const Index>,
                              const RowState<double>*, double, ThreadTeam&);

}  // namespace sparsel1
