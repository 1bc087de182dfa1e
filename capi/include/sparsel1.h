/* The C API of sparsel1, which trains sparse linear models. It is C99, and its ABI only grows.
 *
 * Handles. Whatever returns a pointer that is not const hands over a new object, for its `destroy`
 * function. Those accept NULL. Objects keep what they need of each other, so they may be destroyed
 * in any order. Any number of threads may use one at once, apart from changing an sl1_options or
 * an sl1_reply.
 *
 * Errors. A call that can fail ends in `sl1_error** error`. Start with *error NULL. A failure sets
 * it and returns NULL or 0. While it is set, further calls do nothing, so one check can follow
 * several. `error` itself may be NULL. Nothing prints, aborts or calls back.
 *
 * Text is UTF-8, and paths are the file system's bytes. A `const char*` result lasts as long as the
 * object that gave it. Arrays come with their number of elements, may be NULL if that is 0, and are
 * not used after the call. An array for results has to be of exactly the size stated.
 */
#ifndef SPARSEL1_H
#define SPARSEL1_H

/* NOLINTBEGIN(modernize-*): this is C. */
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** As in "0.2.0". */
const char* sl1_version(void);

/* ---- Errors ---- */

typedef struct sl1_error sl1_error;

typedef int32_t sl1_error_kind;
enum {
  SL1_ERROR_ARGUMENT = 1, /**< A null handle, a wrong length, or a position out of range. */
  SL1_ERROR_OPTION = 2,   /**< An unknown option, a bad value, or options that conflict. */
  SL1_ERROR_DATA = 3,     /**< Data, a model or a checkpoint that cannot be used. */
  SL1_ERROR_IO = 4,
  SL1_ERROR_CANCELLED = 5, /**< A job was cancelled before it had a result. */
  SL1_ERROR_MEMORY = 6,
  SL1_ERROR_INTERNAL = 7
};

/** 0 for NULL. */
sl1_error_kind sl1_error_get_kind(const sl1_error* error);
/** The place and the cause. Empty for NULL. */
const char* sl1_error_message(const sl1_error* error);
void sl1_error_destroy(sl1_error* error);

/* ---- Bytes and text ---- */

typedef struct sl1_bytes sl1_bytes;
/** Bytes that are UTF-8. */
typedef sl1_bytes sl1_text;

/** A zero follows the last byte. Empty for NULL. */
const char* sl1_bytes_data(const sl1_bytes* bytes);
int64_t sl1_bytes_size(const sl1_bytes* bytes);
void sl1_bytes_destroy(sl1_bytes* bytes);

/* ---- Reports: named results, so that a new field adds no symbol ---- */

typedef struct sl1_report sl1_report;

int64_t sl1_report_size(const sl1_report* report, sl1_error** error);
const char* sl1_report_name(const sl1_report* report, int64_t position, sl1_error** error);
/** 1 or 0. A field that does not apply is left out. */
int32_t sl1_report_has(const sl1_report* report, const char* name, sl1_error** error);
/** True is 1, false is 0, and undefined is NaN. Fails for text. */
double sl1_report_number(const sl1_report* report, const char* name, sl1_error** error);
/** Any field as it would be typed. A list has a line for each item, and undefined is empty. */
sl1_text* sl1_report_text(const sl1_report* report, const char* name, sl1_error** error);
void sl1_report_destroy(sl1_report* report);

/* ---- Options, by the names of docs/options.md. NULL stands for the defaults everywhere. ---- */

typedef struct sl1_options sl1_options;

int64_t sl1_option_count(void);
/** `name`, `type` (number, integer, switch, choice, text, numbers or named-numbers), `default`,
 *  `rule`, `help`, and the lists `choices`, `solvers` (empty for all) and `jobs` (of fit, path,
 *  cross-validation and reading). */
sl1_report* sl1_option_describe(int64_t position, sl1_error** error);

sl1_options* sl1_options_create(sl1_error** error);
/** The value as it would be typed, in any locale alike: "0.5", "true", "ftrl" or "age:0,17:2". */
void sl1_options_set(sl1_options* options, const char* name, const char* value, sl1_error** error);
void sl1_options_set_number(sl1_options* options, const char* name, double value,
                            sl1_error** error);
/** For a list. There are no keys, or one for each number; an empty key stands for all others. */
void sl1_options_set_list(sl1_options* options, const char* name, const char* const* keys,
                          int64_t num_keys, const double* numbers, int64_t num_numbers,
                          sl1_error** error);
void sl1_options_destroy(sl1_options* options);

/* ---- Datasets, which never change. sl1_start_reading makes one from a file. ---- */

typedef struct sl1_dataset sl1_dataset;

/** What an array holds. Offsets and indices are integers, and feature values are floats. */
typedef int32_t sl1_type;
enum { SL1_INT32 = 1, SL1_INT64 = 2, SL1_FLOAT32 = 3, SL1_FLOAT64 = 4 };

typedef int32_t sl1_layout;
enum { SL1_ROW_MAJOR = 1, SL1_COLUMN_MAJOR = 2 };

/** Row i has the entries from offsets[i] up to offsets[i + 1]. A feature is any number from 0.
 *  Features may be unsorted, and repeated ones are added up. */
sl1_dataset* sl1_dataset_from_csr(sl1_type offset_type, const void* offsets, int64_t num_offsets,
                                  sl1_type index_type, const void* indices, int64_t num_indices,
                                  sl1_type value_type, const void* values, int64_t num_values,
                                  sl1_error** error);
/** The same by columns, with rows that count from 0. Column 0 is the feature `first_feature`,
 *  which is 0, or 1 to agree with a LIBSVM file. */
sl1_dataset* sl1_dataset_from_csc(int64_t num_rows, int64_t first_feature, sl1_type offset_type,
                                  const void* offsets, int64_t num_offsets, sl1_type index_type,
                                  const void* indices, int64_t num_indices, sl1_type value_type,
                                  const void* values, int64_t num_values, sl1_error** error);
sl1_dataset* sl1_dataset_from_dense(int64_t num_rows, int64_t num_columns, int64_t first_feature,
                                    sl1_layout layout, sl1_type value_type, const void* values,
                                    int64_t num_values, sl1_error** error);

typedef int32_t sl1_role;
enum { SL1_LABELS = 1, SL1_WEIGHTS = 2, SL1_OFFSETS = 3 };

/** A dataset that shares the features, and has these numbers, of any type, one for each row. */
sl1_dataset* sl1_dataset_with_numbers(const sl1_dataset* data, sl1_role role, sl1_type value_type,
                                      const void* values, int64_t num_values, sl1_error** error);
/** The same for labels that are words. */
sl1_dataset* sl1_dataset_with_labels(const sl1_dataset* data, const char* const* labels,
                                     int64_t num_labels, sl1_error** error);

int64_t sl1_dataset_num_rows(const sl1_dataset* data, sl1_error** error);
int64_t sl1_dataset_num_nonzeros(const sl1_dataset* data, sl1_error** error);
/** The numbers that `sparsel1 inspect` shows, under the same names. */
sl1_report* sl1_dataset_describe(const sl1_dataset* data, sl1_error** error);
/** What the reader guessed or passed over, a line each. */
const char* sl1_dataset_warnings(const sl1_dataset* data, sl1_error** error);
/** The rows as sl1_dataset_from_csr takes them. */
void sl1_dataset_copy_rows(const sl1_dataset* data, int64_t* out_offsets, int64_t num_offsets,
                           int64_t* out_features, int64_t num_features, double* out_values,
                           int64_t num_values, sl1_error** error);
/** The same by column, with one for each feature that occurs, in order. The description has their
 *  number as `features`. Rows count from 0. */
void sl1_dataset_copy_columns(const sl1_dataset* data, int64_t* out_features, int64_t num_features,
                              int64_t* out_offsets, int64_t num_offsets, int32_t* out_rows,
                              int64_t num_rows, double* out_values, int64_t num_values,
                              sl1_error** error);
/** One number for each row. A missing label is NaN, and a word is its rank among the words. */
void sl1_dataset_copy_numbers(const sl1_dataset* data, sl1_role role, double* out_values,
                              int64_t num_values, sl1_error** error);
/** 0 if the labels are numbers. */
int64_t sl1_dataset_num_words(const sl1_dataset* data, sl1_error** error);
const char* sl1_dataset_word(const sl1_dataset* data, int64_t rank, sl1_error** error);
void sl1_dataset_destroy(sl1_dataset* data);

/* ---- Models, which never change ---- */

typedef struct sl1_model sl1_model;

/** These read our model files and LIBLINEAR's. */
sl1_model* sl1_model_load(const char* path, sl1_error** error);
sl1_model* sl1_model_parse(const uint8_t* bytes, int64_t num_bytes, sl1_error** error);
/** Whatever happens, the file is afterwards the old one or the new one. */
void sl1_model_save(const sl1_model* model, const char* path, sl1_error** error);
sl1_bytes* sl1_model_serialize(const sl1_model* model, sl1_error** error);
/** `format` is "csv", "liblinear", "onnx" or "onnx-sparse". `data` may be NULL; for "csv" it gives
 *  the spread of features for standardised weights. */
sl1_bytes* sl1_model_export(const sl1_model* model, const char* format, const sl1_dataset* data,
                            sl1_error** error);
/** The data as LIBSVM text with the model's features alone, numbered anew unless `renumber` is 0.
 */
sl1_bytes* sl1_model_select(const sl1_model* model, const sl1_dataset* data, int32_t renumber,
                            sl1_error** error);

/** The fields of `sparsel1 train --json` without its times, and `warning`, which is empty if the
 * fit went well. A fit that has not converged is no error, so look at `converged`. */
sl1_report* sl1_model_summary(const sl1_model* model, sl1_error** error);
/** The options that were given. */
sl1_report* sl1_model_options(const sl1_model* model, sl1_error** error);

/** 0 for regression. Of two classes, the second is the positive one. */
int64_t sl1_model_num_classes(const sl1_model* model, sl1_error** error);
const char* sl1_model_class(const sl1_model* model, int64_t position, sl1_error** error);
/** The sets of weights: 1, or else one for each class. */
int64_t sl1_model_num_outputs(const sl1_model* model, sl1_error** error);
double sl1_model_intercept(const sl1_model* model, int64_t output, sl1_error** error);
int64_t sl1_model_num_nonzeros(const sl1_model* model, int64_t output, sl1_error** error);
/** An output's non-zero weights, in order of feature. */
void sl1_model_copy_weights(const sl1_model* model, int64_t output, int64_t* out_features,
                            int64_t num_features, double* out_values, int64_t num_values,
                            sl1_error** error);
/** For the same features, the share of folds or bursts that chose each. They are NaN unless the
 *  model is from cross-validation or the solver "stabilized". */
void sl1_model_copy_selection(const sl1_model* model, int64_t output, double* out_values,
                              int64_t num_values, sl1_error** error);
/** As in "17", "age", "plan=basic" or "review:great". */
sl1_text* sl1_model_feature_name(const sl1_model* model, int64_t feature, sl1_error** error);

/** These three are for a program that keeps weights in its own form, and has to write a model's
 * file. The first gives a model that is trained and scored as `like`, with other names for its
 * classes. Row k of `weights` holds output k's, and its offset is that output's intercept. */
sl1_model* sl1_model_with_weights(const sl1_model* like, const char* const* labels,
                                  int64_t num_labels, const sl1_dataset* weights,
                                  sl1_error** error);
/** The summary of another converged step of the same path. */
sl1_model* sl1_model_with_penalty(const sl1_model* model, double lambda, double objective,
                                  sl1_error** error);
/** A model of a table, in which feature j is the column keys[j - 1], whose mean is numbers[j - 1].
 */
sl1_model* sl1_model_with_columns(const sl1_model* model, const char* const* keys, int64_t num_keys,
                                  const double* numbers, int64_t num_numbers, sl1_error** error);

/** 1 if the model scores records, and 0 if its features are numbered. */
int32_t sl1_model_has_names(const sl1_model* model, sl1_error** error);

typedef int32_t sl1_prediction;
enum {
  SL1_PROBABILITY = 1, /**< The positive class's, or else each class's. */
  SL1_CLASS = 2,       /**< Its position among the classes. */
  SL1_MARGIN = 3,      /**< b + w x, for each output. */
  SL1_MEAN = 4         /**< For regression. */
};

/** The results for each row. Fails if the model's loss does not give this kind. */
int64_t sl1_model_num_results(const sl1_model* model, sl1_prediction kind, sl1_error** error);
/** Each row's results, row after row. Features that the model lacks count as zero. 0 threads
 *  stands for one on each core. */
void sl1_model_predict(const sl1_model* model, sl1_prediction kind, const sl1_dataset* data,
                       int32_t threads, double* out_values, int64_t num_values, sl1_error** error);
/** Scores one row of numbered features, and returns its first result. If there is just one, there
 *  need be no array for it. After the first call, this allocates nothing. */
double sl1_model_predict_row(const sl1_model* model, sl1_prediction kind, sl1_type index_type,
                             const void* row_features, int64_t num_row_features,
                             sl1_type value_type, const void* row_values, int64_t num_row_values,
                             double offset, double* row_results, int64_t num_row_results,
                             sl1_error** error);
/** The same for a row whose value j is that of feature j, from 0. */
double sl1_model_predict_dense_row(const sl1_model* model, sl1_prediction kind, sl1_type value_type,
                                   const void* row_values, int64_t num_row_values, double offset,
                                   double* row_results, int64_t num_row_results, sl1_error** error);
/** The same for a table's columns and their cells as a file would have them, or for features' names
 *  and values. Numbers have a decimal point. */
double sl1_model_predict_record(const sl1_model* model, sl1_prediction kind,
                                const char* const* keys, int64_t num_keys, const char* const* cells,
                                int64_t num_cells, double* out_values, int64_t num_values,
                                sl1_error** error);
/** `rows`, and those of `accuracy`, `auc`, `log_loss`, `rmse` and `deviance` that apply. */
sl1_report* sl1_model_evaluate(const sl1_model* model, const sl1_dataset* data, int32_t threads,
                               sl1_error** error);
void sl1_model_destroy(sl1_model* model);

/* ---- Paths: models from the strongest penalty to the weakest, cross-validated or not ---- */

typedef struct sl1_path sl1_path;

int64_t sl1_path_size(const sl1_path* path, sl1_error** error);
sl1_model* sl1_path_model(const sl1_path* path, int64_t step, sl1_error** error);
/** `termination` and `null_loss`. After cross-validation also `metric`, `folds`, and the steps
 *  `best`, `simplest` and `chosen`. */
sl1_report* sl1_path_summary(const sl1_path* path, sl1_error** error);
/** Each step's `lambda`, `c`, `nonzeros`, `objective`, `explained` or `converged`. After
 *  cross-validation also `score`, `standard_error` or `unconverged_folds`. */
void sl1_path_copy_field(const sl1_path* path, const char* name, double* out_values,
                         int64_t num_values, sl1_error** error);
/** Over all steps. */
int64_t sl1_path_num_nonzeros(const sl1_path* path, int64_t output, sl1_error** error);
/** An output's weights as compressed rows, one for each step, with the shares that
 *  sl1_model_copy_selection gives. */
void sl1_path_copy_weights(const sl1_path* path, int64_t output, double* out_intercepts,
                           int64_t num_intercepts, int64_t* out_offsets, int64_t num_offsets,
                           int64_t* out_features, int64_t num_features, double* out_values,
                           int64_t num_values, double* out_shares, int64_t num_shares,
                           sl1_error** error);
/** If cross-validation kept them: each row's margins from the fold that left it out. */
void sl1_path_copy_margins(const sl1_path* path, int64_t step, double* out_values,
                           int64_t num_values, sl1_error** error);
void sl1_path_destroy(sl1_path* path);

/* ---- Online learners: "truncated-gradient" and "ftrl" ----
 * The same rows in the same order give the same bits, however they are cut into batches. Calls and
 * jobs on one learner take turns. */

typedef struct sl1_learner sl1_learner;

/** It begins with the weights of `start`, unless that is NULL. */
sl1_learner* sl1_learner_create(const sl1_options* options, const sl1_model* start,
                                sl1_error** error);
/** Learns each row once, in order. If a label is refused, nothing has been learned. */
void sl1_learner_partial_fit(sl1_learner* learner, const sl1_dataset* data, sl1_error** error);
/** The model so far. Taking it changes nothing. */
sl1_model* sl1_learner_snapshot(const sl1_learner* learner, sl1_error** error);
/** These write a checkpoint, */
void sl1_learner_save(const sl1_learner* learner, const char* path, sl1_error** error);
sl1_bytes* sl1_learner_serialize(const sl1_learner* learner, sl1_error** error);
/** and these go on from one. `options` may change those that govern a run, such as "passes". */
sl1_learner* sl1_learner_load(const char* path, const sl1_options* options, sl1_error** error);
sl1_learner* sl1_learner_parse(const uint8_t* bytes, int64_t num_bytes, const sl1_options* options,
                               sl1_error** error);
void sl1_learner_destroy(sl1_learner* learner);

/* ---- Jobs: long work on a thread of its own. What goes wrong shows when the result is taken. ----
 */

typedef struct sl1_job sl1_job;

typedef int32_t sl1_purpose;
enum {
  SL1_FOR_TRAINING = 1,   /**< Rows without a target are left out. New levels become features. */
  SL1_FOR_EVALUATING = 2, /**< Rows without a target are left out. */
  SL1_FOR_PREDICTING = 3  /**< Targets and weights are not looked at. */
};

/** Gives a dataset from an uncompressed file of any format. `reading` has the options for reading.
 *  A table that is meant for a model has to be read `like` it; otherwise that is NULL. */
sl1_job* sl1_start_reading(const char* path, const sl1_options* reading, sl1_purpose purpose,
                           const sl1_model* like, int32_t threads, sl1_error** error);
/** The same from a file's contents. Messages call them `name`. */
sl1_job* sl1_start_parsing(const uint8_t* bytes, int64_t num_bytes, const char* name,
                           const sl1_options* reading, sl1_purpose purpose, const sl1_model* like,
                           int32_t threads, sl1_error** error);
/** Gives a model, by any solver, from the weights of `start` unless that is NULL. */
sl1_job* sl1_start_fit(const sl1_dataset* data, const sl1_options* options, const sl1_model* start,
                       sl1_error** error);
/** Gives a path. */
sl1_job* sl1_start_path(const sl1_dataset* data, const sl1_options* options, sl1_error** error);
/** Gives a path. `folds` has a number for each row's fold, or is empty to have them drawn. */
sl1_job* sl1_start_cross_validation(const sl1_dataset* data, const sl1_options* options,
                                    const int32_t* folds, int64_t num_folds, int32_t keep_margins,
                                    sl1_error** error);
/** Gives the report of `sparsel1 stability`. If `test` is NULL, a fifth of the rows is held out. */
sl1_job* sl1_start_stability(const sl1_dataset* data, const sl1_dataset* test,
                             const sl1_options* options, int32_t num_orderings, sl1_error** error);
/** These make as many passes as the learner's options say, and give a report with the reader's
 *  `warnings`. The second streams LIBSVM and Vowpal Wabbit text in constant memory. */
sl1_job* sl1_start_training(sl1_learner* learner, const sl1_dataset* data, sl1_error** error);
sl1_job* sl1_start_training_on_file(sl1_learner* learner, const char* path,
                                    const sl1_options* reading, sl1_error** error);

/** Returns 1 as soon as the job has ended, or else 0 when the time is up. */
int32_t sl1_job_wait(const sl1_job* job, int64_t milliseconds, sl1_error** error);

/** A record is: iteration, seconds, objective, non-zeros, active features. */
enum { SL1_PROGRESS_WIDTH = 5 };
/** Moves as many new records as fit into the array, and returns how many. */
int64_t sl1_job_take_progress(sl1_job* job, double* out_values, int64_t num_values,
                              sl1_error** error);
/** Returns at once. The job then ends with its best model or its finished steps, if it has any. */
void sl1_job_cancel(sl1_job* job, sl1_error** error);

/** Each waits for the end, and gives the result or the job's error. */
sl1_dataset* sl1_job_dataset(const sl1_job* job, sl1_error** error);
sl1_model* sl1_job_model(const sl1_job* job, sl1_error** error);
sl1_path* sl1_job_path(const sl1_job* job, sl1_error** error);
sl1_report* sl1_job_report(const sl1_job* job, sl1_error** error);
/** Cancels the job and waits for its thread. */
void sl1_job_destroy(sl1_job* job);

/* ---- Clusters: rows that lie on other machines, where the host only keeps and moves bytes ----
 * Blocks, requests and replies are for this version of the library, and are aligned to 8 bytes. */

/** Labelled rows as a block. About a million non-zeros suit the cache. */
sl1_bytes* sl1_dataset_pack(const sl1_dataset* data, sl1_error** error);

/** Gives a path, with a model for each of "cs" or "lambdas", or else one. The rows' features count
 *  from 1 to `num_features`. A reply that would be larger than `max_reply_bytes` is asked for in
 *  parts. The job gives orders, each of which has to be answered. */
sl1_job* sl1_start_on_cluster(const sl1_options* options, int64_t num_features,
                              int64_t max_reply_bytes, sl1_error** error);

/** What to do with one copy of the blocks. Copy 0 is the packed ones. */
typedef int32_t sl1_order_kind;
enum {
  SL1_ORDER_REPLY = 1,  /**< Add up all its blocks' replies to the request, and answer with that. */
  SL1_ORDER_NARROW = 2, /**< Replace it by the narrowed blocks of the copy before. */
  SL1_ORDER_DROP = 3    /**< It is needed no more. */
};
/** Waits for an order, which stands until it is answered. 0 if the job ends or the time is up. */
sl1_order_kind sl1_job_await_order(const sl1_job* job, int64_t milliseconds, sl1_error** error);
int32_t sl1_job_order_copy(const sl1_job* job, sl1_error** error);
sl1_bytes* sl1_job_order_request(const sl1_job* job, sl1_error** error);
/** The answer is empty unless the order is for a reply. */
void sl1_job_answer(sl1_job* job, const uint8_t* bytes, int64_t num_bytes, sl1_error** error);

/** A worker's reply to a request, or the sum of several replies, for which no request is needed. */
typedef struct sl1_reply sl1_reply;

sl1_reply* sl1_reply_create(const uint8_t* bytes, int64_t num_bytes, sl1_error** error);
void sl1_reply_add_block(sl1_reply* reply, const uint8_t* bytes, int64_t num_bytes,
                         sl1_error** error);
void sl1_reply_add_reply(sl1_reply* reply, const uint8_t* bytes, int64_t num_bytes,
                         sl1_error** error);
sl1_bytes* sl1_reply_serialize(sl1_reply* reply, sl1_error** error);
/** The block with the columns of the request alone. */
sl1_bytes* sl1_reply_narrow_block(sl1_reply* reply, const uint8_t* bytes, int64_t num_bytes,
                                  sl1_error** error);
void sl1_reply_destroy(sl1_reply* reply);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
