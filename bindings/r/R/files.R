# LIBSVM data, and model files.

unpackers <- c(gz = "gzip", bz2 = "bzip2", xz = "xz")

# By those programs, since R's connections do not notice a file that is cut short.
unpacked_bytes <- function(file, program) {
  plain <- tempfile()
  on.exit(unlink(plain))
  if (system2(program, c("-dc", "--", shQuote(path.expand(file))), stdout = plain) != 0) {
    fail(file, ": ", program, " cannot unpack it; it may be missing, damaged or cut short")
  }
  readBin(plain, "raw", file.size(plain))
}

read_libsvm <- function(file) {
  options <- new_options(list(format = "libsvm"))
  program <- unpackers[sub(".*[.]", "", file)]
  job <- if (!is.na(program)) {
    native(
      "start_parsing",
      unpacked_bytes(file, program),
      file,
      options,
      constants$for_training,
      NULL,
      default_threads()
    )
  } else {
    native("start_reading", file, options, constants$for_training, NULL, default_threads())
  }
  run_job(job, function(job, trace) {
    data <- native("job_dataset", job)
    on.exit(native("dataset_destroy", data))
    for (text in text_lines(native("dataset_warnings", data))) {
      warning(text, call. = FALSE)
    }
    num_rows <- native("dataset_num_rows", data)
    if (num_rows == 0) {
      fail(file, ": there are no rows")
    }
    per_row <- function(role) {
      native_numbers(num_rows, "dataset_copy_numbers", data, constants$role[[role]])
    }
    y <- per_row("labels")
    words <- native_words(native("dataset_num_words", data), "dataset_word", data)
    weights <- per_row("weights")
    offset <- per_row("offsets")
    list(
      x = numbered_matrix(data, num_rows),
      y = if (length(words) > 0) factor(words[y + 1], words) else y,
      weights = if (any(weights != 1)) weights,
      offset = if (any(offset != 0)) offset
    )
  })
}

# Columns are named by their indices. Of a huge range, only those that occur get one.
numbered_matrix <- function(data, num_rows) {
  size <- native("dataset_num_nonzeros", data)
  if (size > .Machine$integer.max) {
    fail("the data is too large for a dgCMatrix")
  }
  features <- numeric(native("report_number", native("dataset_describe", data), "features"))
  offsets <- numeric(length(features) + 1)
  rows <- integer(size)
  values <- native_numbers(size, "dataset_copy_columns", data, features, offsets, rows)
  ends <- c(min(features, 1), max(features, 1))
  if (ends[2] > 2^53) {
    fail("a feature's index is too large for R's numbers")
  }
  if (ends[2] <= 1e6 + size) {
    names <- as.character(ends[1]:ends[2])
    offsets <- cummax(replace(numeric(length(names) + 1), features + (2 - ends[1]), offsets[-1]))
  } else {
    names <- sprintf("%.0f", features)
  }
  new_sparse(rows, offsets, values, list(NULL, names), c(num_rows, length(names)))
}

native_model <- function(fit, step, by_name) {
  own_file <- fit$files[[step]]
  like <- native("model_parse", or_else(own_file, fit$files[[which(fit$converged)[1]]]))
  beta <- do.call(cbind, lapply(outputs_of(fit), function(own) own[, step, drop = FALSE]))
  is_numbered <- are_numbered(fit$xnames)
  features <- if (is_numbered) as.numeric(fit$xnames[beta@i + 1]) else beta@i + 1L
  if (any(features > .Machine$integer.max)) {
    fail("a column's number is too large to write")
  }
  weights <- native(
    "dataset_with_numbers",
    native("dataset_from_csr", beta@p, as.integer(features), beta@x),
    constants$role[["offsets"]],
    matrix(fit$a0, ncol(beta))[, step]
  )
  model <- native("model_with_weights", like, as.character(fit$classnames), weights)
  if (is.null(own_file)) {
    model <- native("model_with_penalty", model, fit$lambda[step], fit$objective[step])
  }
  if (!by_name || is_numbered || is.null(fit$xnames)) {
    return(model)
  }
  native("model_with_columns", model, fit$xnames, fit$xmeans)
}

write_model <- function(object, file, s = NULL, by_name = TRUE) {
  model <- if (inherits(object, "sparsel1_model")) {
    native("model_parse", object$bytes)
  } else {
    chosen <- chosen_step(object, s)
    native_model(chosen$fit, chosen$step, by_name)
  }
  native("model_save", model, file)
  invisible(file)
}

read_model <- function(file) {
  model <- native("model_load", file)
  structure(
    class = "sparsel1_model",
    list(
      bytes = native("model_serialize", model),
      summary = report_fields(native("model_summary", model)),
      classnames = native_words(native("model_num_classes", model), "model_class", model)
    )
  )
}
