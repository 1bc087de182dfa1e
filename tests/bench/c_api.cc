// The C API's part of the task "rows" of bindings.py, and of features.py.

#include <sparsel1.h>

#include <fstream>
#include <iostream>
#include <iterator>
#include <span>
#include <utility>

#include "feature_task.h"
#include "stopwatch.h"

namespace {

void TimeRows(const char* model_path, const char* rows_path, sl1_error** error) {
  constexpr std::int64_t kLength = 50;
  const sl1_model* model = sl1_model_load(model_path, error);
  std::ifstream file(rows_path);
  const std::vector<std::int64_t> features(std::istream_iterator<std::int64_t>(file), {});
  std::vector<double> values;
  for (int k = 1; k <= kLength; ++k) values.push_back(0.01 * k);
  std::vector<double> times(2001);
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t at = 0; at < features.size(); at += kLength) {
      sl1_model_predict_row(model, SL1_PROBABILITY, SL1_INT64, &features[at], kLength, SL1_FLOAT64,
                            values.data(), kLength, 0, nullptr, 0, error);
    }
    const std::chrono::duration<double, std::nano> spent = std::chrono::steady_clock::now() - start;
    time = spent.count() * kLength / static_cast<double>(features.size());
  }
  std::ranges::sort(times);
  std::cout << times[times.size() / 2] << '\n';
}

// Keeps the job of the last run in `job`.
template <class Start>
void TimeJob(sl1_job*& job, sl1_error** error, Start start) {
  constexpr std::int64_t kHour = 3'600'000;
  std::cout << BestSeconds([&] {
    sl1_job_destroy(std::exchange(job, start()));
    sl1_job_wait(job, kHour, error);
  }) << '\n';
}

void TimeFeatures(const char* file, const char* saved, std::span<char*> tasks, sl1_error** error) {
  sl1_job* job = nullptr;
  TimeJob(job, error,
          [&] { return sl1_start_reading(file, nullptr, SL1_FOR_TRAINING, nullptr, 0, error); });
  const sl1_dataset* data = sl1_job_dataset(job, error);
  const sl1_model* model = nullptr;
  for (const char* text : tasks) {
    const FeatureTask task(text);
    sl1_options* options = sl1_options_create(error);
    for (const auto& [name, value] : task.options)
      sl1_options_set(options, name.c_str(), value.c_str(), error);
    TimeJob(job, error, [&] {
      if (task.job == "fit") return sl1_start_fit(data, options, nullptr, error);
      if (task.job == "path") return sl1_start_path(data, options, error);
      return sl1_start_cross_validation(data, options, nullptr, 0, 0, error);
    });
    if (task.job != "fit") sl1_path_destroy(sl1_job_path(job, error));
    if (task.job == "fit") sl1_model_destroy(sl1_job_model(job, error));
    if (model == nullptr) model = sl1_job_model(job, error);
  }
  std::vector<double> results(sl1_dataset_num_rows(data, error) *
                              sl1_model_num_results(model, SL1_PROBABILITY, error));
  const auto report = [](auto work) { std::cout << BestSeconds(work) << '\n'; };
  report([&] {
    sl1_model_predict(model, SL1_PROBABILITY, data, 0, results.data(), std::ssize(results), error);
  });
  report([&] { sl1_report_destroy(sl1_model_evaluate(model, data, 0, error)); });
  report([&] { sl1_model_save(model, saved, error); });
  report([&] { sl1_model_destroy(sl1_model_load(saved, error)); });
  report([&] { sl1_bytes_destroy(sl1_model_export(model, "onnx-sparse", nullptr, error)); });
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  sl1_error* error = nullptr;
  if (std::string_view(argv[1]) == "rows") {
    TimeRows(argv[2], argv[3], &error);
  } else {
    TimeFeatures(argv[2], argv[3], std::span(argv, argc).subspan(4), &error);
  }
  std::cerr << sl1_error_message(error);
  return error != nullptr ? 1 : 0;
}
