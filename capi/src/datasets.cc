#include <algorithm>
#include <cmath>

#include "handles.h"

using namespace sparsel1;
using namespace sparsel1::capi;

namespace {

sl1_dataset* NewDataset(Matrix features) {
  return new sl1_dataset{Share(Dataset(std::move(features)))};
}

std::vector<double> Numbers(sl1_type type, const void* data, int64_t size) {
  const auto copy = [](auto values) { return std::vector<double>(values.begin(), values.end()); };
  return type == SL1_INT32 || type == SL1_INT64
             ? std::visit(copy, Integers(type, data, size, "values"))
             : std::visit(copy, Reals(type, data, size));
}

// A dataset's parts, for changing one of them.
struct Parts {
  explicit Parts(const sl1_dataset* handle)
      : source(Use(handle)),
        labels(source.data->labels()),
        weights(source.data->weights().begin(), source.data->weights().end()),
        offsets(source.data->offsets().begin(), source.data->offsets().end()) {}

  sl1_dataset* Assemble() {
    return new sl1_dataset{
        Share(Dataset(source.data->features(), std::move(labels), std::move(weights),
                      source.data->origin(), std::move(offsets))),
        source.warnings};
  }

  const sl1_dataset& source;
  Labels labels;
  std::vector<double> weights;
  std::vector<double> offsets;
};

const char* NameOf(sl1_role role) {
  return Choice(role, {"the labels", "the weights", "the offsets"}, "role");
}

}  // namespace

sl1_dataset* sl1_dataset_from_csr(sl1_type offset_type, const void* offsets, int64_t num_offsets,
                                  sl1_type index_type, const void* indices, int64_t num_indices,
                                  sl1_type value_type, const void* values, int64_t num_values,
                                  sl1_error** error) {
  return Guard(error, [&] {
    return NewDataset(Matrix::FromCsr(Integers(offset_type, offsets, num_offsets, "offsets"),
                                      Integers(index_type, indices, num_indices, "indices"),
                                      Reals(value_type, values, num_values)));
  });
}

sl1_dataset* sl1_dataset_from_csc(int64_t num_rows, int64_t first_feature, sl1_type offset_type,
                                  const void* offsets, int64_t num_offsets, sl1_type index_type,
                                  const void* indices, int64_t num_indices, sl1_type value_type,
                                  const void* values, int64_t num_values, sl1_error** error) {
  return Guard(error, [&] {
    return NewDataset(Matrix::FromCsc(num_rows,
                                      Integers(offset_type, offsets, num_offsets, "offsets"),
                                      Integers(index_type, indices, num_indices, "indices"),
                                      Reals(value_type, values, num_values), first_feature));
  });
}

sl1_dataset* sl1_dataset_from_dense(int64_t num_rows, int64_t num_columns, int64_t first_feature,
                                    sl1_layout layout, sl1_type value_type, const void* values,
                                    int64_t num_values, sl1_error** error) {
  return Guard(error, [&] {
    return NewDataset(Matrix::FromDense(
        num_rows, num_columns, Reals(value_type, values, num_values),
        Choice(layout, {DenseOrder::kRowMajor, DenseOrder::kColumnMajor}, "layout"),
        first_feature));
  });
}

sl1_dataset* sl1_dataset_with_numbers(const sl1_dataset* data, sl1_role role, sl1_type value_type,
                                      const void* values, int64_t num_values, sl1_error** error) {
  return Guard(error, [&] {
    Parts parts(data);
    RequireSize(NameOf(role), num_values, DataOf(data).num_rows());
    std::vector<double> numbers = Numbers(value_type, values, num_values);
    if (role == SL1_LABELS) {
      parts.labels = Labels(std::move(numbers));
    } else {
      (role == SL1_WEIGHTS ? parts.weights : parts.offsets) = std::move(numbers);
    }
    return parts.Assemble();
  });
}

sl1_dataset* sl1_dataset_with_labels(const sl1_dataset* data, const char* const* labels,
                                     int64_t num_labels, sl1_error** error) {
  return Guard(error, [&] {
    Parts parts(data);
    RequireSize(NameOf(SL1_LABELS), num_labels, DataOf(data).num_rows());
    parts.labels = Labels::FromText(Texts(labels, num_labels, "labels"));
    return parts.Assemble();
  });
}

int64_t sl1_dataset_num_rows(const sl1_dataset* data, sl1_error** error) {
  return Guard(error, [&] { return DataOf(data).num_rows(); });
}

int64_t sl1_dataset_num_nonzeros(const sl1_dataset* data, sl1_error** error) {
  return Guard(error, [&] { return DataOf(data).features().num_nonzeros(); });
}

sl1_report* sl1_dataset_describe(const sl1_dataset* data, sl1_error** error) {
  return Guard(error, [&] {
    return new sl1_report{FieldsOf(Describe(DataOf(data)), DataOf(data).encoding())};
  });
}

const char* sl1_dataset_warnings(const sl1_dataset* data, sl1_error** error) {
  return Guard(error, [&] { return Use(data).warnings.c_str(); });
}

void sl1_dataset_copy_rows(const sl1_dataset* data, int64_t* out_offsets, int64_t num_offsets,
                           int64_t* out_features, int64_t num_features, double* out_values,
                           int64_t num_values, sl1_error** error) {
  Guard(error, [&] {
    DataOf(data).features().ToCsr(Array(out_offsets, num_offsets, "offsets"),
                                  Array(out_features, num_features, "features"),
                                  Array(out_values, num_values, "values"));
  });
}

void sl1_dataset_copy_columns(const sl1_dataset* data, int64_t* out_features, int64_t num_features,
                              int64_t* out_offsets, int64_t num_offsets, int32_t* out_rows,
                              int64_t num_rows, double* out_values, int64_t num_values,
                              sl1_error** error) {
  Guard(error, [&] {
    DataOf(data).features().ToCsc(
        Array(out_features, num_features, "features"), Array(out_offsets, num_offsets, "offsets"),
        Array(out_rows, num_rows, "rows"), Array(out_values, num_values, "values"));
  });
}

void sl1_dataset_copy_numbers(const sl1_dataset* data, sl1_role role, double* out_values,
                              int64_t num_values, sl1_error** error) {
  Guard(error, [&] {
    const Dataset& rows = DataOf(data);
    const std::span<double> results = Results(out_values, num_values, rows.num_rows());
    std::ranges::fill(results, Choice(role, {std::nan(""), 1.0, 0.0}, "role"));
    std::ranges::copy(
        Choice(role, {rows.labels().values(), rows.weights(), rows.offsets()}, "role"),
        results.begin());
  });
}

int64_t sl1_dataset_num_words(const sl1_dataset* data, sl1_error** error) {
  return Guard(error, [&] { return std::ssize(DataOf(data).labels().words()); });
}

const char* sl1_dataset_word(const sl1_dataset* data, int64_t rank, sl1_error** error) {
  return Guard(error, [&] {
    const std::span<const std::string> words = DataOf(data).labels().words();
    return words[Position(rank, words.size(), "word")].c_str();
  });
}

void sl1_dataset_destroy(sl1_dataset* data) { delete data; }
