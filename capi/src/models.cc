#include <sstream>

#include "handles.h"
#include "sparsel1/export.h"
#include "sparsel1/libsvm_writer.h"
#include "sparsel1/model_file.h"
#include "sparsel1/rebuild.h"
#include "weights.h"

using namespace sparsel1;
using namespace sparsel1::capi;

sl1_model* sl1_model_load(const char* path, sl1_error** error) {
  return Guard(error, [&] { return new sl1_model{Share(LoadModel(Text(path, "path")))}; });
}

sl1_model* sl1_model_parse(const uint8_t* bytes, int64_t num_bytes, sl1_error** error) {
  return Guard(error, [&] { return new sl1_model{Share(ParseModel(Bytes(bytes, num_bytes)))}; });
}

void sl1_model_save(const sl1_model* model, const char* path, sl1_error** error) {
  Guard(error, [&] { SaveModel(ModelOf(model), Text(path, "path")); });
}

sl1_bytes* sl1_model_serialize(const sl1_model* model, sl1_error** error) {
  return Guard(error, [&] { return new sl1_bytes{SerializeModel(ModelOf(model))}; });
}

sl1_bytes* sl1_model_export(const sl1_model* model, const char* format, const sl1_dataset* data,
                            sl1_error** error) {
  return Guard(error, [&] {
    return new sl1_bytes{
        ExportModel(ModelOf(model), Text(format, "format"), DataOrNull(data).get())};
  });
}

sl1_bytes* sl1_model_select(const sl1_model* model, const sl1_dataset* data, int32_t renumber,
                            sl1_error** error) {
  return Guard(error, [&] {
    std::ostringstream text;
    text.exceptions(std::ios::badbit);
    WriteSelected(DataOf(data), ModelOf(model), renumber != 0, text);
    return new sl1_bytes{std::move(text).str()};
  });
}

sl1_report* sl1_model_summary(const sl1_model* model, sl1_error** error) {
  return Guard(error, [&] {
    Fields fields = FieldsOf(ModelOf(model));
    fields.push_back({"warning", ModelOf(model).summary().Warning()});
    return new sl1_report{std::move(fields)};
  });
}

sl1_report* sl1_model_options(const sl1_model* model, sl1_error** error) {
  return Guard(error, [&] { return new sl1_report{FieldsOf(ModelOf(model).options())}; });
}

int64_t sl1_model_num_classes(const sl1_model* model, sl1_error** error) {
  return Guard(error, [&] { return std::ssize(ModelOf(model).classes()); });
}

const char* sl1_model_class(const sl1_model* model, int64_t position, sl1_error** error) {
  return Guard(error, [&] {
    const std::vector<std::string>& classes = ModelOf(model).classes();
    return classes[Position(position, classes.size(), "class")].c_str();
  });
}

int64_t sl1_model_num_outputs(const sl1_model* model, sl1_error** error) {
  return Guard(error, [&] { return std::ssize(ModelOf(model).outputs()); });
}

double sl1_model_intercept(const sl1_model* model, int64_t output, sl1_error** error) {
  return Guard(error, [&] { return OutputOf(ModelOf(model), output).intercept; });
}

int64_t sl1_model_num_nonzeros(const sl1_model* model, int64_t output, sl1_error** error) {
  return Guard(error, [&] { return std::ssize(OutputOf(ModelOf(model), output).coefficients); });
}

void sl1_model_copy_weights(const sl1_model* model, int64_t output, int64_t* out_features,
                            int64_t num_features, double* out_values, int64_t num_values,
                            sl1_error** error) {
  Guard(error, [&] {
    const Output& own = OutputOf(ModelOf(model), output);
    CopyWeights(own, Results(out_features, num_features, std::ssize(own.coefficients)),
                Results(out_values, num_values, std::ssize(own.coefficients)));
  });
}

void sl1_model_copy_selection(const sl1_model* model, int64_t output, double* out_values,
                              int64_t num_values, sl1_error** error) {
  Guard(error, [&] {
    const Output& own = OutputOf(ModelOf(model), output);
    CopySelection(ModelOf(model), own,
                  Results(out_values, num_values, std::ssize(own.coefficients)));
  });
}

sl1_model* sl1_model_with_weights(const sl1_model* like, const char* const* labels,
                                  int64_t num_labels, const sl1_dataset* weights,
                                  sl1_error** error) {
  return Guard(error, [&] {
    return new sl1_model{
        Share(WithWeights(ModelOf(like), Texts(labels, num_labels, "labels"), DataOf(weights)))};
  });
}

sl1_model* sl1_model_with_penalty(const sl1_model* model, double lambda, double objective,
                                  sl1_error** error) {
  return Guard(
      error, [&] { return new sl1_model{Share(WithPenalty(ModelOf(model), lambda, objective))}; });
}

sl1_model* sl1_model_with_columns(const sl1_model* model, const char* const* keys, int64_t num_keys,
                                  const double* numbers, int64_t num_numbers, sl1_error** error) {
  return Guard(error, [&] {
    return new sl1_model{Share(WithColumns(ModelOf(model), Texts(keys, num_keys, "keys"),
                                           Array(numbers, num_numbers, "numbers")))};
  });
}

int32_t sl1_model_has_names(const sl1_model* model, sl1_error** error) {
  return Guard(error, [&] {
    return static_cast<int32_t>(KindOf(ModelOf(model).scoring().encoding) !=
                                Encoding::Kind::kIndices);
  });
}

sl1_text* sl1_model_feature_name(const sl1_model* model, int64_t feature, sl1_error** error) {
  return Guard(error, [&] { return new sl1_text{ModelOf(model).FeatureName(feature)}; });
}

void sl1_model_destroy(sl1_model* model) { delete model; }
