# A model from a file, which the core scores with whatever encoding it was trained with.

print.sparsel1_model <- function(x, ...) {
  shown <- unlist(x$summary)
  writeLines(paste(format(names(shown)), gsub("\n", ", ", shown))[nzchar(shown)])
  invisible(x)
}

coef.sparsel1_model <- function(object, ...) {
  model <- native("model_parse", object$bytes)
  outputs <- lapply(seq_len(native("model_num_outputs", model)) - 1, function(output) {
    weights <- model_weights(model, output)
    names <- vapply(
      weights$features,
      function(feature) native("model_feature_name", model, feature),
      ""
    )
    stats::setNames(c(weights$intercepts, weights$values), c("(Intercept)", names))
  })
  if (length(outputs) == 1) outputs[[1]] else stats::setNames(outputs, object$classnames)
}

# As a file would have them.
cells_of <- function(column) {
  cells <- if (is.numeric(column)) sprintf("%.17g", column) else as.character(column)
  replace(cells, is.na(column), "")
}

score_records <- function(model, kind, width, newx) {
  if (is.null(colnames(newx))) {
    fail("the model has named features, so 'newx' needs column names")
  }
  table <- if (is.data.frame(newx)) newx else as.data.frame(as.matrix(newx))
  cells <- matrix(unlist(lapply(table, cells_of)), nrow(table))
  vapply(
    seq_len(nrow(cells)),
    function(row) {
      native_numbers(width, "model_predict_record", model, kind, colnames(newx), cells[row, ])
    },
    numeric(width)
  )
}

score_numbered <- function(model, kind, width, newx) {
  x <- as_features(newx, "newx")
  if (are_numbered(colnames(x))) {
    rows <- t(methods::as(methods::as(x, "generalMatrix"), "CsparseMatrix"))
    data <- native("dataset_from_csr", rows@p, as.integer(rownames(rows))[rows@i + 1], rows@x)
  } else {
    data <- new_dataset(x)
  }
  on.exit(native("dataset_destroy", data))
  native_numbers(nrow(x) * width, "model_predict", model, kind, data, default_threads())
}

predict.sparsel1_model <- function(object, newx, type = c("link", "response", "class"), ...) {
  if (...length() > 0) {
    fail("there is no argument ", quoted(...names()))
  }
  type <- match.arg(type)
  if (type == "response") {
    type <- if (length(object$classnames) > 0) "probability" else "mean"
  }
  kind <- constants$prediction[[type]]
  model <- native("model_parse", object$bytes)
  on.exit(native("model_destroy", model))
  width <- native("model_num_results", model, kind)
  score <- if (native("model_has_names", model) == 1) score_records else score_numbered
  results <- c(score(model, kind, width, newx))
  if (type == "class") {
    return(object$classnames[results + 1])
  }
  if (width == 1) {
    results
  } else {
    matrix(results, ncol = width, byrow = TRUE, dimnames = list(NULL, object$classnames))
  }
}
