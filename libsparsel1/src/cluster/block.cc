#include "cluster/block.h"

#include <numeric>

#include "cluster/wire.h"
#include "data/targets.h"
#include "sparsel1/cluster.h"

namespace sparsel1 {
namespace {

// It runs in every round, so its loops have no exits and are vectorised.
bool IsSound(const RowMatrix& matrix) {
  if (matrix.offsets.size() == 0 || matrix.offsets[0] != 0 || matrix.num_columns < 0) return false;
  int faults = 0;
  for (std::int64_t row = 0; row < matrix.num_rows(); ++row)
    faults |= static_cast<int>(matrix.offsets[row + 1] < matrix.offsets[row]);
  const Index limit = matrix.num_columns;
  for (const Index column : matrix.columns)
    faults |= static_cast<int>(column < 0 || column >= limit);
  return faults == 0 && matrix.num_nonzeros() == matrix.columns.size() &&
         (matrix.features.empty() || std::ssize(matrix.features) == limit);
}

}  // namespace

Block Block::Read(std::string_view bytes) {
  WireReader reader(Message::kBlock, bytes);
  Block block;
  RowMatrix& matrix = block.matrix;
  block.num_given_rows = reader.Get<std::int64_t>();
  block.labels = reader.GetArray<double>();
  block.weights = reader.GetArray<double>();
  matrix.num_columns = reader.Get<Index>();
  const auto features = reader.GetArray<FeatureId>();
  matrix.features.assign(features.begin(), features.end());
  matrix.offsets = Buffer<std::int64_t>::Borrow(reader.GetArray<std::int64_t>());
  matrix.columns = Buffer<Index>::Borrow(reader.GetArray<Index>());
  const auto take_values = [&]<class Real>(std::span<const Real> values) {
    RequireIntact(std::ssize(values) == matrix.columns.size());
    matrix.values = Buffer<Real>::Borrow(values);
  };
  const auto form = reader.Get<std::size_t>();
  if (form == 0) matrix.values = reader.Get<ConstantValues>();
  if (form == 1) take_values(reader.GetArray<float>());
  if (form == 2) take_values(reader.GetArray<double>());
  RequireIntact(IsSound(matrix) && std::ssize(block.labels) == matrix.num_rows() &&
                (block.weights.empty() || block.weights.size() == block.labels.size()));
  return block;
}

std::string Block::Write(const RowMatrix& columns) const {
  WireWriter writer(Message::kBlock, 12 * columns.num_nonzeros() + 24 * columns.num_rows() +
                                         8 * columns.features.size());
  writer.Put(num_given_rows);
  writer.PutArray(labels);
  writer.PutArray(weights);
  writer.Put(columns.num_columns);
  writer.PutArray(columns.features);
  writer.PutArray(columns.offsets);
  writer.PutArray(columns.columns);
  writer.Put(columns.values.index());
  std::visit(
      [&]<class Stored>(const Stored& values) {
        if constexpr (std::is_same_v<Stored, ConstantValues>) {
          writer.Put(values);
        } else {
          writer.PutArray(values);
        }
      },
      columns.values);
  return writer.Finish();
}

RowLoss Block::LossOf(Loss kind, double positive) const {
  if (!HasClasses(kind)) return {kind, Buffer<double>::Borrow(labels), weights};
  Buffer<double> targets(std::ssize(labels));
  std::ranges::transform(labels, targets.begin(), [=](double y) { return y == positive ? 1 : -1; });
  return {kind, std::move(targets), weights};
}

double Block::MeanWeight() const {
  if (weights.empty()) return 1;
  return std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
}

std::string PackBlock(const Dataset& data) {
  data.RequireLabels();
  if (!data.offsets().empty()) throw DataError("rows on a cluster cannot have offsets");
  std::vector<std::int64_t> with_weight;
  for (std::int64_t row = 0; row < data.num_rows(); ++row) {
    if (data.weight(row) > 0) with_weight.push_back(row);
  }
  const auto write = [&](const Dataset& kept) {
    const Buffer<double> labels = LabelCodes(kept, Loss::kSquared, {});
    return Block{data.num_rows(), {}, labels, kept.weights()}.Write(kept.features().storage());
  };
  return std::ssize(with_weight) == data.num_rows() ? write(data)
                                                    : write(data.SelectRows(with_weight));
}

}  // namespace sparsel1
