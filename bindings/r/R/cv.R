cv.sparsel1 <- function(x, ...) UseMethod("cv.sparsel1")

cv.sparsel1.default <- function(
  x,
  y,
  weights = NULL,
  offset = NULL,
  lambda = NULL,
  type.measure = c("default", "mse", "deviance", "class", "auc", "mae"),
  nfolds = 10,
  foldid = NULL,
  keep = FALSE,
  parallel = FALSE,
  grouped = TRUE,
  ...
) {
  call <- generic_call(match.call(), "cv.sparsel1")
  arguments <- collect_arguments(x, y, weights = weights, offset = offset, lambda = lambda, ...)
  if (is.function(arguments$exclude)) {
    fail("in cross-validation, 'exclude' must list columns")
  }
  problem <- new_problem(arguments)
  on.exit(native("dataset_destroy", problem$data))
  measure <- measure_named(match.arg(type.measure), problem$family)
  foldid <- folds_of(foldid, nfolds, problem$dim[1])
  if (!grouped && anyDuplicated(foldid)) {
    fail("'grouped = FALSE' needs folds of one row")
  }
  options <- new_options(c(problem$options, problem$grid, metric = measure$metric))
  job <- native("start_cross_validation", problem$data, options, as.integer(factor(foldid)), keep)
  run_job(
    job,
    function(job, trace) {
      path <- native("job_path", job)
      on.exit(native("path_destroy", path))
      fit <- new_fit(problem, steps_of_path(path, problem), trace, call_of_fit(call))
      result <- c(scores_of(path, fit, measure), list(call = call))
      if (keep) {
        result <- c(result, list(fit.preval = held_out_margins(path, fit), foldid = foldid))
      }
      structure(result, class = "cv.sparsel1")
    },
    problem$verbose
  )
}

call_of_fit <- function(call) {
  own <- c("type.measure", "nfolds", "foldid", "keep", "parallel", "grouped")
  generic_call(call[!names(call) %in% own], "sparsel1")
}

# The same draw as glmnet's, so that one seed gives both the same folds.
folds_of <- function(foldid, nfolds, num_rows) {
  if (!is.null(foldid)) {
    return(one_per_row(foldid, "foldid", num_rows))
  }
  require_number(nfolds, "nfolds", 2, 1000)
  sample(rep(seq_len(nfolds), length.out = num_rows))
}

# glmnet's measure is `shift + scale * metric`. It adds the errors of both of two classes.
measure_named <- function(name, family) {
  if (name == "default" || (name == "deviance" && family == "gaussian")) {
    name <- if (family == "gaussian") "mse" else "deviance"
  }
  if (!switch(name, auc = family == "binomial", class = has_classes(family), TRUE)) {
    fail("the type.measure '", name, "' does not apply to the family ", family)
  }
  both <- if (family == "binomial") 2 else 1
  deviance <- paste0(toupper(substr(family, 1, 1)), substring(family, 2), " Deviance")
  measure <- switch(
    name,
    mse = list("squared-error", "Mean-Squared Error", 0, both),
    mae = list("absolute-error", "Mean Absolute Error", 0, both),
    deviance = list("loss", deviance, 0, 2),
    class = list("accuracy", "Misclassification Error", 1, -1),
    auc = list("auc", "AUC", 0, 1)
  )
  list(
    metric = measure[[1]],
    name = stats::setNames(measure[[2]], name),
    shift = measure[[3]],
    scale = measure[[4]]
  )
}

scores_of <- function(path, fit, measure) {
  field <- function(name) native_numbers(length(fit$lambda), "path_copy_field", path, name)
  summary <- native("path_summary", path)
  index <- 1 +
    c(
      min = native("report_number", summary, "best"),
      `1se` = native("report_number", summary, "simplest")
    )
  cvm <- measure$shift + measure$scale * field("score")
  cvsd <- abs(measure$scale) * field("standard_error")
  unconverged <- field("unconverged_folds")
  if (any(unconverged > 0)) {
    warning(
      sum(unconverged),
      " fits on folds have not converged; see $unconverged.folds",
      call. = FALSE
    )
  }
  list(
    lambda = fit$lambda,
    cvm = cvm,
    cvsd = cvsd,
    cvup = cvm + cvsd,
    cvlo = cvm - cvsd,
    nzero = stats::setNames(fit$df, colnames(outputs_of(fit)[[1]])),
    name = measure$name,
    sparsel1.fit = fit,
    lambda.min = fit$lambda[index[1]],
    lambda.1se = fit$lambda[index[2]],
    index = cbind(Lambda = index),
    unconverged.folds = unconverged
  )
}

# Rows by penalties, with classes between them if there are several outputs.
held_out_margins <- function(path, fit) {
  width <- length(outputs_of(fit))
  margins <- vapply(
    seq_along(fit$lambda) - 1,
    function(step) {
      t(matrix(native_numbers(fit$nobs * width, "path_copy_margins", path, step), width))
    },
    matrix(0, fit$nobs, width)
  )
  if (width == 1) {
    dim(margins) <- dim(margins)[-2]
  }
  margins
}

penalty_named <- function(cv, s) {
  if (is.character(s)) unlist(cv[match.arg(s, c("lambda.1se", "lambda.min"))]) else s
}

coef.cv.sparsel1 <- function(object, s = c("lambda.1se", "lambda.min"), ...) {
  predict_from(
    object$sparsel1.fit,
    parent.frame(),
    s = penalty_named(object, s),
    type = "coefficients",
    ...
  )
}

predict.cv.sparsel1 <- function(object, newx = NULL, s = c("lambda.1se", "lambda.min"), ...) {
  predict_from(object$sparsel1.fit, parent.frame(), newx, s = penalty_named(object, s), ...)
}

nobs.cv.sparsel1 <- function(object, ...) object$sparsel1.fit$nobs
