#include <array>

#include "capi/fixture.h"
#include "sparsel1/fit.h"
#include "sparsel1/model_file.h"
#include "sparsel1/path.h"

namespace sparsel1::testing {
namespace {

using ::testing::DoubleNear;

TEST_F(CApi, EveryLayoutOfArraysGivesTheClosedForm) {
  const std::array<std::int32_t, 9> row_offsets = {0, 1, 2, 3, 4, 4, 4, 4, 4};
  const std::array<std::int64_t, 4> features = {1, 1, 1, 1};
  const std::array<std::int64_t, 2> column_offsets = {0, 4};
  const std::array<std::int32_t, 4> rows = {0, 1, 2, 3};
  const std::array<float, 8> values = {1, 1, 1, 1};
  const std::array<std::int32_t, 8> labels = {1, 1, 1, 0, 1};
  for (sl1_dataset* unlabelled :
       {sl1_dataset_from_csr(SL1_INT32, row_offsets.data(), 9, SL1_INT64, features.data(), 4,
                             SL1_FLOAT32, values.data(), 4, &error),
        sl1_dataset_from_csc(8, 1, SL1_INT64, column_offsets.data(), 2, SL1_INT32, rows.data(), 4,
                             SL1_FLOAT32, values.data(), 4, &error),
        sl1_dataset_from_dense(8, 1, 1, SL1_ROW_MAJOR, SL1_FLOAT32, values.data(), 8, &error)}) {
    sl1_dataset* data =
        sl1_dataset_with_numbers(unlabelled, SL1_LABELS, SL1_INT32, labels.data(), 8, &error);
    sl1_dataset_destroy(unlabelled);
    sl1_job* job = sl1_start_fit(data, With({{"c", "2"}, {"tolerance", "1e-14"}}), nullptr, &error);
    sl1_dataset_destroy(data);
    const sl1_model* model = Own(sl1_job_model(job, &error));
    sl1_job_destroy(job);
    std::int64_t feature = 0;
    double weight = 0;
    sl1_model_copy_weights(model, 0, &feature, 1, &weight, 1, &error);
    EXPECT_EQ(feature, 1);
    EXPECT_NEAR(weight, kWeightOfT, 1e-6);
    EXPECT_NEAR(sl1_model_intercept(model, 0, &error), kInterceptOfT, 1e-6);
  }
}

TEST_F(CApi, EachSolverGivesTheCoresBytes) {
  const std::string text = RandomProblem({}).ToLibsvm();
  for (const std::string solver :
       {"auto", "lbfgs-star", "truncated-gradient", "ftrl", "stabilized"}) {
    EXPECT_EQ(Take(sl1_model_serialize(Fit(Read(text), {{"solver", solver}}), &error)),
              SerializeModel(sparsel1::Fit(Parse(text), {{"solver", solver}})));
  }
}

TEST_F(CApi, RowsAndWordsComeBackAsTheyWentIn) {
  const sl1_dataset* data = Read("yes 3:0.5 5000000000:2\nno\n");
  std::array<std::int64_t, 3> offsets{};
  std::array<std::int64_t, 2> features{};
  std::array<double, 2> values{};
  sl1_dataset_copy_rows(data, offsets.data(), 3, features.data(), 2, values.data(), 2, &error);
  EXPECT_THAT(offsets, ElementsAre(0, 2, 2));
  EXPECT_THAT(features, ElementsAre(3, 5'000'000'000));
  EXPECT_THAT(values, ElementsAre(0.5, 2));
  sl1_dataset_copy_numbers(data, SL1_LABELS, values.data(), 2, &error);
  EXPECT_THAT(values, ElementsAre(1, 0));
  EXPECT_STREQ(sl1_dataset_word(data, 1, &error), "yes");
  EXPECT_EQ(sl1_report_number(Own(sl1_dataset_describe(data, &error)), "empty_rows", &error), 1);
}

TEST_F(CApi, AFitThatHasNotConvergedSaysSoAlsoOnceSaved) {
  const std::string bytes = Take(sl1_model_serialize(
      Fit(Read(RandomProblem({}).ToLibsvm()), {{"max-iterations", "1"}, {"tolerance", "1e-12"}}),
      &error));
  const sl1_model* model = Own(sl1_model_parse(BytesOf(bytes), std::ssize(bytes), &error));
  const sl1_report* summary = Own(sl1_model_summary(model, &error));
  EXPECT_EQ(sl1_report_number(summary, "converged", &error), 0);
  EXPECT_GT(sl1_report_number(summary, "estimated_error", &error), 1e-12);
  EXPECT_THAT(Take(sl1_report_text(summary, "warning", &error)), HasSubstr("max-iterations"));
  EXPECT_EQ(Take(sl1_report_text(Own(sl1_model_options(model, &error)), "max-iterations", &error)),
            "1");
}

TEST_F(CApi, CrossValidationIsTheCores) {
  const std::string text = RandomProblem({}).ToLibsvm();
  std::vector<std::int32_t> folds(300);
  for (int row = 0; row < 300; ++row) folds[row] = row % 3;
  sl1_options* options = With({});
  const std::array<double, 2> costs = {0.1, 1};
  sl1_options_set_list(options, "cs", nullptr, 0, costs.data(), 2, &error);
  const sl1_path* path = Own(sl1_job_path(
      Own(sl1_start_cross_validation(Read(text), options, folds.data(), 300, 0, &error)), &error));
  const Labels names(std::vector<double>(folds.begin(), folds.end()));
  const CrossValidation expected = CrossValidate(Parse(text), {{"cs", "0.1,1"}}, &names);
  std::array<double, 2> scores{};
  sl1_path_copy_field(path, "score", scores.data(), 2, &error);
  EXPECT_THAT(scores, ElementsAre(expected.scores[0].mean, expected.scores[1].mean));
  EXPECT_EQ(sl1_report_number(Own(sl1_path_summary(path, &error)), "chosen", &error),
            expected.chosen);
  EXPECT_EQ(Take(sl1_model_serialize(Own(sl1_path_model(path, 1, &error)), &error)),
            SerializeModel(expected.path.models[1]));
}

TEST_F(CApi, AKeyMayHoldCommasAndColons) {
  sl1_options* options = With({{"c", "1e-9"}});
  const char* key = "a, \"b\": c";
  const double zero = 0;
  sl1_options_set_list(options, "penalty-factors", &key, 1, &zero, 1, &error);
  const sl1_dataset* data = Read("\"a, \"\"b\"\": c\",x,y\n1,1,1\n2,5,0\n3,2,1\n4,1,1\n1,1,0\n");
  const sl1_model* model =
      Own(sl1_job_model(Own(sl1_start_fit(data, options, nullptr, &error)), &error));
  EXPECT_EQ(sl1_model_num_nonzeros(model, 0, &error), 1);
}

TEST_F(CApi, ACheckpointContinuesBitForBit) {
  const std::string first = RandomProblem({.seed = 1}).ToLibsvm();
  const std::string second = RandomProblem({.seed = 2}).ToLibsvm();
  const ScratchFolder folder;
  folder.Write("all.svm", first + second);
  const sl1_options* options = With({{"solver", "ftrl"}});
  sl1_learner* whole = Own(sl1_learner_create(options, nullptr, &error));
  Own(sl1_job_report(
      Own(sl1_start_training_on_file(whole, (folder.path() / "all.svm").c_str(), nullptr, &error)),
      &error));

  sl1_learner* begun = Own(sl1_learner_create(options, nullptr, &error));
  sl1_learner_partial_fit(begun, Read(first), &error);
  sl1_learner_save(begun, (folder.path() / "état").c_str(), &error);
  sl1_learner* resumed = Own(sl1_learner_load((folder.path() / "état").c_str(), nullptr, &error));
  Own(sl1_job_report(Own(sl1_start_training(resumed, Read(second), &error)), &error));
  EXPECT_EQ(Take(sl1_model_serialize(Own(sl1_learner_snapshot(resumed, &error)), &error)),
            Take(sl1_model_serialize(Own(sl1_learner_snapshot(whole, &error)), &error)));
}

TEST_F(CApi, ACancelledJobKeepsWhatItHasLearned) {
  sl1_job* job =
      Own(sl1_start_fit(Read(RandomProblem({}).ToLibsvm()),
                        With({{"solver", "ftrl"}, {"passes", "1000000"}}), nullptr, &error));
  std::array<double, SL1_PROGRESS_WIDTH> record{};
  while (record[0] < 300) {
    ASSERT_EQ(sl1_job_wait(job, 0, &error), 0);
    ASSERT_EQ(error, nullptr);
    sl1_job_take_progress(job, record.data(), record.size(), &error);
  }
  sl1_job_cancel(job, &error);
  const sl1_report* summary = Own(sl1_model_summary(Own(sl1_job_model(job, &error)), &error));
  EXPECT_EQ(Take(sl1_report_text(summary, "termination", &error)), "cancelled");
  EXPECT_GT(sl1_report_number(summary, "nonzeros", &error), 0);
}

TEST_F(CApi, RowsBatchesAndRecordsScoreAlike) {
  const sl1_model* model = ModelOfT();
  std::array<double, 3> batch{};
  sl1_model_predict(model, SL1_PROBABILITY, Read("1:1 999:5\n2:7\n0\n", SL1_FOR_PREDICTING, model),
                    0, batch.data(), 3, &error);
  EXPECT_THAT(batch, ElementsAre(DoubleNear(0.625, 1e-6), DoubleNear(0.375, 1e-6), batch[1]));
  EXPECT_EQ(PredictRow(model, {1, 999}, {1, 5}), batch[0]);
  EXPECT_EQ(PredictRow(model, {}, {}), batch[2]);
  const char* one = "1";
  EXPECT_EQ(sl1_model_predict_record(model, SL1_PROBABILITY, &one, 1, &one, 1, nullptr, 0, &error),
            batch[0]);
}

TEST_F(CApi, TheOptionTableCanBeListed) {
  ASSERT_EQ(sl1_option_count(), OptionTable().size());
  const sl1_report* first = Own(sl1_option_describe(0, &error));
  EXPECT_STREQ(sl1_report_name(first, 0, &error), "name");
  EXPECT_EQ(Take(sl1_report_text(first, "name", &error)), "c");
  EXPECT_EQ(Take(sl1_report_text(first, "solvers", &error)), "auto\nlbfgs-star");
}

}  // namespace
}  // namespace sparsel1::testing
