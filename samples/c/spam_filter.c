/* Trains a spam filter, saves it, loads it and scores a message: spam_filter TRAIN MODEL */

#include <sparsel1.h>
#include <stdio.h>

static void Train(const char* data_path, const char* model_path, sl1_error** error) {
  sl1_job* reading = sl1_start_reading(data_path, NULL, SL1_FOR_TRAINING, NULL, 0, error);
  sl1_dataset* data = sl1_job_dataset(reading, error);
  sl1_options* options = sl1_options_create(error);
  sl1_options_set_number(options, "c", 0.5, error);
  sl1_job* fit = sl1_start_fit(data, options, NULL, error);
  sl1_model* model = sl1_job_model(fit, error);
  sl1_model_save(model, model_path, error);

  sl1_model_destroy(model);
  sl1_job_destroy(fit);
  sl1_options_destroy(options);
  sl1_dataset_destroy(data);
  sl1_job_destroy(reading);
}

static double Score(const char* model_path, sl1_error** error) {
  const int32_t features[] = {16, 52, 53}; /* "free", "!" and "$" */
  const double percentages[] = {1.5, 0.8, 0.4};
  sl1_model* model = sl1_model_load(model_path, error);
  const double probability = sl1_model_predict_row(model, SL1_PROBABILITY, SL1_INT32, features, 3,
                                                   SL1_FLOAT64, percentages, 3, 0, NULL, 0, error);
  sl1_model_destroy(model);
  return probability;
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fputs("usage: spam_filter TRAIN MODEL\n", stderr);
    return 2;
  }
  sl1_error* error = NULL; /* After a failure, the calls that follow do nothing. */
  Train(argv[1], argv[2], &error);
  const double probability = Score(argv[2], &error);
  if (error != NULL) {
    fprintf(stderr, "%s\n", sl1_error_message(error));
    sl1_error_destroy(error);
    return 1;
  }
  printf("spam with probability %.6f\n", probability);
  return 0;
}
