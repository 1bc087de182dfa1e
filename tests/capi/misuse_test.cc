#include <array>
#include <cmath>

#include "capi/fixture.h"

namespace sparsel1::testing {
namespace {

using ::testing::StartsWith;

// Calls the function with null or zero for everything but the error.
template <class Result, class... Parameters>
void CallWithNothing(Result (*function)(Parameters...), sl1_error** error) {
  const auto argument = [&]<class T>(std::type_identity<T>) {
    if constexpr (std::is_same_v<T, sl1_error**>) {
      return error;
    } else {
      return T();
    }
  };
  function(argument(std::type_identity<Parameters>())...);
}

TEST_F(CApi, NullHandlesAreErrors) {
  int position = 0;
  const auto check = [&](auto function) {
    CallWithNothing(function, &error);
    EXPECT_THAT(TakeError(), StartsWith("1: ")) << "function " << position++;
    CallWithNothing(function, nullptr);
  };
  const auto check_all = [&](auto... functions) { (check(functions), ...); };
  check_all(
      sl1_report_size, sl1_report_name, sl1_report_has, sl1_report_number, sl1_report_text,
      sl1_options_set, sl1_options_set_number, sl1_options_set_list, sl1_dataset_from_csr,
      sl1_dataset_from_csc, sl1_dataset_from_dense, sl1_dataset_with_numbers,
      sl1_dataset_with_labels, sl1_dataset_num_rows, sl1_dataset_num_nonzeros, sl1_dataset_describe,
      sl1_dataset_warnings, sl1_dataset_copy_rows, sl1_dataset_copy_columns, sl1_dataset_pack,
      sl1_job_await_order, sl1_job_order_copy, sl1_job_order_request, sl1_job_answer,
      sl1_reply_add_block, sl1_reply_add_reply, sl1_reply_serialize, sl1_reply_narrow_block,
      sl1_dataset_copy_numbers, sl1_dataset_num_words, sl1_dataset_word, sl1_model_load,
      sl1_model_save, sl1_model_serialize, sl1_model_export, sl1_model_select, sl1_model_summary,
      sl1_model_options, sl1_model_num_classes, sl1_model_class, sl1_model_num_outputs,
      sl1_model_intercept, sl1_model_num_nonzeros, sl1_model_copy_weights, sl1_model_copy_selection,
      sl1_model_feature_name, sl1_model_num_results, sl1_model_predict, sl1_model_predict_row,
      sl1_model_predict_dense_row, sl1_model_predict_record, sl1_model_evaluate, sl1_path_size,
      sl1_path_model, sl1_path_summary, sl1_path_copy_field, sl1_path_num_nonzeros,
      sl1_path_copy_weights, sl1_path_copy_margins, sl1_model_with_weights, sl1_model_with_penalty,
      sl1_model_with_columns, sl1_model_has_names, sl1_learner_partial_fit, sl1_learner_snapshot,
      sl1_learner_save, sl1_learner_serialize, sl1_learner_load, sl1_start_reading,
      sl1_start_parsing, sl1_start_fit, sl1_start_path, sl1_start_cross_validation,
      sl1_start_stability, sl1_start_training, sl1_start_training_on_file, sl1_job_wait,
      sl1_job_take_progress, sl1_job_cancel, sl1_job_dataset, sl1_job_model, sl1_job_path,
      sl1_job_report);
}

TEST_F(CApi, InconsistentArraysAreRefusedByName) {
  const auto refusal = [&](std::vector<std::int32_t> offsets, std::vector<std::int32_t> features,
                           std::vector<double> values) {
    EXPECT_EQ(sl1_dataset_from_csr(SL1_INT32, offsets.data(), std::ssize(offsets), SL1_INT32,
                                   features.data(), std::ssize(features), SL1_FLOAT64,
                                   values.data(), std::ssize(values), &error),
              nullptr);
    return TakeError();
  };
  EXPECT_THAT(refusal({0, 2, 1, 2}, {0, 1}, {1, 1}), HasSubstr("offset 2"));
  EXPECT_THAT(refusal({0, 3}, {0, 1}, {1, 1}), HasSubstr("end at the number of values, 2"));
  EXPECT_THAT(refusal({}, {}, {}), HasSubstr("start at 0"));
  EXPECT_THAT(refusal({0, 2}, {0}, {1, 1}), HasSubstr("1 indices for 2 values"));
  EXPECT_THAT(refusal({0, 0, 1}, {-4}, {1}), HasSubstr("row 2, feature -4"));
  EXPECT_THAT(refusal({0, 1}, {4}, {NAN}), HasSubstr("must be finite"));
  sl1_dataset_from_dense(1, 1, 0, SL1_ROW_MAJOR, SL1_FLOAT64, nullptr, 1, &error);
  EXPECT_THAT(TakeError(), HasSubstr("is null, but has the length 1"));
  sl1_dataset_with_numbers(Read(kFixtureT), SL1_WEIGHTS, SL1_FLOAT64, nullptr, 0, &error);
  EXPECT_EQ(TakeError(), "1: the weights must have the length 8, got 0");
}

TEST_F(CApi, PositionsAndLengthsAreChecked) {
  const sl1_model* model = ModelOfT();
  std::array<double, 7> results{};
  sl1_model_predict(model, SL1_MARGIN, Read(kFixtureT), 0, results.data(), 7, &error);
  EXPECT_THAT(TakeError(), HasSubstr("must have the length 8, got 7"));
  for (const std::int64_t position : {-1, 2}) {
    EXPECT_EQ(sl1_model_class(model, position, &error), nullptr);
    EXPECT_THAT(TakeError(), HasSubstr("among 2"));
  }
  PredictRow(model, {1, 2}, {1});
  EXPECT_THAT(TakeError(), HasSubstr("2 features and 1 values"));
  PredictRow(model, {1}, {1}, 9);
  EXPECT_EQ(TakeError(), "1: there is no kind of prediction 9");
  sl1_job_path(Own(sl1_start_fit(Read(kFixtureT), nullptr, nullptr, &error)), &error);
  EXPECT_EQ(TakeError(), "1: this job gives no path");
}

TEST_F(CApi, TheFirstErrorStandsAndHasItsKind) {
  const sl1_model* missing = sl1_model_load("no such file", &error);
  EXPECT_EQ(sl1_model_num_outputs(missing, &error), 0);
  EXPECT_EQ(sl1_options_create(&error), nullptr);
  EXPECT_THAT(TakeError(), StartsWith("4: no such file: "));
  With({{"lamda", "1"}});
  EXPECT_EQ(TakeError(), "2: there is no option 'lamda'");
  Read("1 1:x\n");
  EXPECT_THAT(TakeError(), StartsWith("3: text:1: "));
  Read("\x1F\x8B\x08");
  EXPECT_THAT(TakeError(), HasSubstr("compressed"));
}

}  // namespace
}  // namespace sparsel1::testing
