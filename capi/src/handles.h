#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "boundary.h"
#include "sparsel1/fields.h"
#include "sparsel1/online.h"
#include "sparsel1/record_scorer.h"
#include "sparsel1/row_scorer.h"

namespace sparsel1::capi {

// Built by its first user. Later ones pay a single load, which is less than std::call_once costs.
template <class Scorer>
class OnFirstUse {
 public:
  const Scorer& For(const Model& model) const {
    if (!is_built_.load(std::memory_order_acquire)) [[unlikely]] {
      const std::scoped_lock lock(mutex_);
      if (!scorer_) scorer_.emplace(model);
      is_built_.store(true, std::memory_order_release);
    }
    return *scorer_;
  }

 private:
  mutable std::atomic<bool> is_built_ = false;
  mutable std::mutex mutex_;
  mutable std::optional<Scorer> scorer_;
};

struct SharedLearner {
  explicit SharedLearner(OnlineLearner own) : learner(std::move(own)) {}

  std::timed_mutex turn;
  OnlineLearner learner;
};

// The number that sl1_report_number gives.
double NumberIn(const Fields& fields, std::string_view name);

}  // namespace sparsel1::capi

struct sl1_bytes {
  std::string bytes;
};

struct sl1_report {
  static constexpr const char* kName = "report";
  sparsel1::Fields fields;
};

struct sl1_options {
  static constexpr const char* kName = "set of options";
  sparsel1::Options options;
};

struct sl1_dataset {
  static constexpr const char* kName = "dataset";
  std::shared_ptr<const sparsel1::Dataset> data;
  std::string warnings{};
};

struct sl1_model {
  static constexpr const char* kName = "model";
  std::shared_ptr<const sparsel1::Model> model;
  sparsel1::capi::OnFirstUse<sparsel1::RowScorer> rows{};
  sparsel1::capi::OnFirstUse<sparsel1::RecordScorer> records{};
};

struct sl1_path {
  static constexpr const char* kName = "path";
  std::shared_ptr<const sparsel1::CrossValidation> result;  // A plain path has no scores.
};

struct sl1_learner {
  static constexpr const char* kName = "learner";
  std::shared_ptr<sparsel1::capi::SharedLearner> shared;
};

namespace sparsel1::capi {

template <class T>
std::shared_ptr<const T> Share(T value) {
  return std::make_shared<const T>(std::move(value));
}

inline const Dataset& DataOf(const sl1_dataset* data) { return *Use(data).data; }
inline const Model& ModelOf(const sl1_model* model) { return *Use(model).model; }

// These are for arguments that may be null.
inline Options OptionsOrDefaults(const sl1_options* options) {
  return options != nullptr ? options->options : Options();
}
inline std::shared_ptr<const Model> ModelOrNull(const sl1_model* model) {
  return model != nullptr ? model->model : nullptr;
}
inline std::shared_ptr<const Dataset> DataOrNull(const sl1_dataset* data) {
  return data != nullptr ? data->data : nullptr;
}

}  // namespace sparsel1::capi
