#pragma once

#include <sparsel1.h>

#include <map>
#include <memory>

#include "support/checks.h"
#include "support/problems.h"

namespace sparsel1::testing {

// Calls the shared library, and destroys what it hands over when the test ends.
class CApi : public ::testing::Test {
 protected:
  ~CApi() override { EXPECT_EQ(TakeError(), ""); }

  template <class Handle>
  Handle* Own(Handle* handle, void (*destroy)(Handle*)) {
    owned.emplace_back(handle, destroy);
    return handle;
  }
  sl1_dataset* Own(sl1_dataset* data) { return Own(data, sl1_dataset_destroy); }
  sl1_model* Own(sl1_model* model) { return Own(model, sl1_model_destroy); }
  sl1_path* Own(sl1_path* path) { return Own(path, sl1_path_destroy); }
  sl1_learner* Own(sl1_learner* learner) { return Own(learner, sl1_learner_destroy); }
  sl1_report* Own(sl1_report* report) { return Own(report, sl1_report_destroy); }
  sl1_job* Own(sl1_job* job) { return Own(job, sl1_job_destroy); }

  std::string Take(sl1_bytes* bytes) {
    Own(bytes, sl1_bytes_destroy);
    return {sl1_bytes_data(bytes), static_cast<std::size_t>(sl1_bytes_size(bytes))};
  }

  // "kind: message", or nothing.
  std::string TakeError() {
    if (error == nullptr) return "";
    sl1_error* taken = Own(std::exchange(error, nullptr), sl1_error_destroy);
    return std::to_string(sl1_error_get_kind(taken)) + ": " + sl1_error_message(taken);
  }

  sl1_options* With(const std::map<std::string, std::string>& values) {
    sl1_options* options = Own(sl1_options_create(&error), sl1_options_destroy);
    for (const auto& [name, value] : values)
      sl1_options_set(options, name.c_str(), value.c_str(), &error);
    return options;
  }

  static const std::uint8_t* BytesOf(const std::string& text) {
    return reinterpret_cast<const std::uint8_t*>(text.data());
  }

  sl1_dataset* Read(const std::string& text, sl1_purpose purpose = SL1_FOR_TRAINING,
                    const sl1_model* like = nullptr) {
    sl1_job* job = Own(sl1_start_parsing(BytesOf(text), std::ssize(text), "text", nullptr, purpose,
                                         like, 0, &error));
    return Own(sl1_job_dataset(job, &error));
  }

  sl1_model* Fit(const sl1_dataset* data, const std::map<std::string, std::string>& values) {
    return Own(sl1_job_model(Own(sl1_start_fit(data, With(values), nullptr, &error)), &error));
  }
  sl1_model* ModelOfT() { return Fit(Read(kFixtureT), {{"c", "2"}, {"tolerance", "1e-14"}}); }

  double PredictRow(const sl1_model* model, const std::vector<std::int64_t>& features,
                    const std::vector<double>& values, sl1_prediction kind = SL1_PROBABILITY) {
    return sl1_model_predict_row(model, kind, SL1_INT64, features.data(), std::ssize(features),
                                 SL1_FLOAT64, values.data(), std::ssize(values), 0, nullptr, 0,
                                 &error);
  }

  sl1_error* error = nullptr;
  std::vector<std::shared_ptr<void>> owned;
};

}  // namespace sparsel1::testing
