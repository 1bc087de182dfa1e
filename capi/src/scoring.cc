#include <algorithm>

#include "handles.h"

using namespace sparsel1;
using namespace sparsel1::capi;

namespace {

Prediction KindOf(sl1_prediction kind) {
  using enum Prediction;
  return Choice(kind, {kProbability, kClass, kMargin, kMean}, "kind of prediction");
}

int64_t NumResults(const Model& model, Prediction kind) {
  return kind == Prediction::kClass ? 1 : std::ssize(model.outputs());
}

// Hands one case's results to the caller, who needs no array for a single one.
double Deliver(std::span<const double> results, double* data, int64_t size) {
  if (size == 0 && results.size() > 1) {
    throw ArgumentError("the model gives a result for each of " + std::to_string(results.size()) +
                        " classes, so it needs an array for them");
  }
  if (size != 0) std::ranges::copy(results, Results(data, size, std::ssize(results)).begin());
  return results[0];
}

// score(scorer, kind, room) fills one number for each output.
template <class Score>
double PredictRow(const sl1_model* model, sl1_prediction kind, double* data, int64_t size,
                  Score score) {
  const Model& own = ModelOf(model);
  double single = 0;
  std::span<double> room(&single, 1);
  if (own.outputs().size() > 1) {
    thread_local std::vector<double> several;  // Its memory is kept for the next call.
    several.resize(own.outputs().size());
    room = several;
  }
  score(model->rows.For(own), KindOf(kind), room);
  return Deliver(room.first(NumResults(own, KindOf(kind))), data, size);
}

}  // namespace

int64_t sl1_model_num_results(const sl1_model* model, sl1_prediction kind, sl1_error** error) {
  return Guard(error, [&] {
    return NumResults(ModelOf(model), ModelOf(model).ChoosePrediction(KindOf(kind)));
  });
}

void sl1_model_predict(const sl1_model* model, sl1_prediction kind, const sl1_dataset* data,
                       int32_t threads, double* out_values, int64_t num_values, sl1_error** error) {
  Guard(error, [&] {
    const std::span<double> results = Results(
        out_values, num_values, DataOf(data).num_rows() * NumResults(ModelOf(model), KindOf(kind)));
    std::ranges::copy(ModelOf(model).Predict(DataOf(data), KindOf(kind), Threads(threads)),
                      results.begin());
  });
}

double sl1_model_predict_row(const sl1_model* model, sl1_prediction kind, sl1_type index_type,
                             const void* row_features, int64_t num_row_features,
                             sl1_type value_type, const void* row_values, int64_t num_row_values,
                             double offset, double* row_results, int64_t num_row_results,
                             sl1_error** error) {
  const auto score = [&](const RowScorer& scorer, Prediction wanted, std::span<double> room) {
    scorer.Predict(Integers(index_type, row_features, num_row_features, "features"),
                   Reals(value_type, row_values, num_row_values), offset, wanted, room);
  };
  return Guard(error, [&] { return PredictRow(model, kind, row_results, num_row_results, score); });
}

double sl1_model_predict_dense_row(const sl1_model* model, sl1_prediction kind, sl1_type value_type,
                                   const void* row_values, int64_t num_row_values, double offset,
                                   double* row_results, int64_t num_row_results,
                                   sl1_error** error) {
  const auto score = [&](const RowScorer& scorer, Prediction wanted, std::span<double> room) {
    scorer.PredictDense(Reals(value_type, row_values, num_row_values), offset, wanted, room);
  };
  return Guard(error, [&] { return PredictRow(model, kind, row_results, num_row_results, score); });
}

double sl1_model_predict_record(const sl1_model* model, sl1_prediction kind,
                                const char* const* keys, int64_t num_keys, const char* const* cells,
                                int64_t num_cells, double* out_values, int64_t num_values,
                                sl1_error** error) {
  return Guard(error, [&] {
    const RecordScorer& scorer = Use(model).records.For(ModelOf(model));
    RequireSize("the cells", num_cells, num_keys);
    std::vector<std::string> values = Texts(cells, num_cells, "cells");
    std::vector<NamedValue> record;
    for (std::string& name : Texts(keys, num_keys, "keys"))
      record.push_back({std::move(name), std::move(values[record.size()])});
    return Deliver(scorer.Predict(record, KindOf(kind)), out_values, num_values);
  });
}

sl1_report* sl1_model_evaluate(const sl1_model* model, const sl1_dataset* data, int32_t threads,
                               sl1_error** error) {
  return Guard(error, [&] {
    return new sl1_report{
        FieldsOf(Evaluate(ModelOf(model), DataOf(data), Threads(threads)), ModelOf(model))};
  });
}
