#include <algorithm>

#include "weights.h"

using namespace sparsel1;
using namespace sparsel1::capi;

namespace {

int64_t CountNonzeros(const sl1_path* path, int64_t output) {
  int64_t count = 0;
  for (const Model& model : Use(path).result->path.models)
    count += std::ssize(OutputOf(model, output).coefficients);
  return count;
}

}  // namespace

int64_t sl1_path_size(const sl1_path* path, sl1_error** error) {
  return Guard(error, [&] { return std::ssize(Use(path).result->path.models); });
}

sl1_model* sl1_path_model(const sl1_path* path, int64_t step, sl1_error** error) {
  return Guard(error, [&] {
    const std::vector<Model>& models = Use(path).result->path.models;
    return new sl1_model{Share(models[Position(step, models.size(), "step")])};
  });
}

sl1_report* sl1_path_summary(const sl1_path* path, sl1_error** error) {
  return Guard(error, [&] {
    const CrossValidation& result = *Use(path).result;
    Fields fields = {{"termination", std::string(TerminationName(result.path.termination))},
                     {"null_loss", result.path.null_loss}};
    if (!result.scores.empty()) {
      fields.insert(fields.end(), {{"metric", result.metric},
                                   {"folds", int64_t{result.num_folds}},
                                   {"best", static_cast<int64_t>(result.best)},
                                   {"simplest", static_cast<int64_t>(result.simplest)},
                                   {"chosen", static_cast<int64_t>(result.chosen)}});
    }
    return new sl1_report{std::move(fields)};
  });
}

void sl1_path_copy_field(const sl1_path* path, const char* name, double* out_values,
                         int64_t num_values, sl1_error** error) {
  Guard(error, [&] {
    const CrossValidation& result = *Use(path).result;
    const std::vector<Model>& models = result.path.models;
    const std::span<double> values = Results(out_values, num_values, std::ssize(models));
    for (std::size_t step = 0; step < models.size(); ++step) {
      values[step] = NumberIn(
          result.scores.empty() ? FieldsOf(result.path, models[step]) : FieldsOf(result, step),
          Text(name, "name"));
    }
  });
}

int64_t sl1_path_num_nonzeros(const sl1_path* path, int64_t output, sl1_error** error) {
  return Guard(error, [&] { return CountNonzeros(path, output); });
}

void sl1_path_copy_weights(const sl1_path* path, int64_t output, double* out_intercepts,
                           int64_t num_intercepts, int64_t* out_offsets, int64_t num_offsets,
                           int64_t* out_features, int64_t num_features, double* out_values,
                           int64_t num_values, double* out_shares, int64_t num_shares,
                           sl1_error** error) {
  Guard(error, [&] {
    const int64_t count = CountNonzeros(path, output);
    const std::vector<Model>& models = path->result->path.models;
    const std::span<double> intercepts =
        Results(out_intercepts, num_intercepts, std::ssize(models));
    const std::span<int64_t> offsets = Results(out_offsets, num_offsets, std::ssize(models) + 1);
    const std::span<int64_t> features = Results(out_features, num_features, count);
    const std::span<double> weights = Results(out_values, num_values, count);
    const std::span<double> shares = Results(out_shares, num_shares, count);
    offsets[0] = 0;
    for (std::size_t step = 0; step < models.size(); ++step) {
      const Output& own = OutputOf(models[step], output);
      intercepts[step] = own.intercept;
      CopyWeights(own, features.subspan(offsets[step]), weights.subspan(offsets[step]));
      CopySelection(models[step], own, shares.subspan(offsets[step]));
      offsets[step + 1] = offsets[step] + std::ssize(own.coefficients);
    }
  });
}

void sl1_path_copy_margins(const sl1_path* path, int64_t step, double* out_values,
                           int64_t num_values, sl1_error** error) {
  Guard(error, [&] {
    const std::vector<HeldOutScore>& scores = Use(path).result->scores;
    const std::vector<double>& margins = scores[Position(step, scores.size(), "score")].margins;
    std::ranges::copy(margins, Results(out_values, num_values, std::ssize(margins)).begin());
  });
}

void sl1_path_destroy(sl1_path* path) { delete path; }
