# An online learner is a checkpoint's bytes, so it is a value like any other in R.

sparsel1_learner <- function(
  family = "binomial",
  solver = "ftrl",
  lambda = NULL,
  alpha = 1,
  intercept = TRUE,
  classes = NULL,
  ...
) {
  family <- family_name(family)
  options <- c(
    solver_options(list(...)),
    list(
      solver = solver,
      loss = losses[[family]],
      lambda = lambda,
      l1.ratio = if (alpha != 1) alpha,
      intercept = as.logical(intercept)
    )
  )
  if (any(c("passes", "shuffle") %in% names(options))) {
    fail("a learner takes each row once, in order")
  }
  learner <- native("learner_create", new_options(options), NULL)
  structure(
    class = "sparsel1_learner",
    list(
      checkpoint = native("learner_serialize", learner),
      family = family,
      solver = solver,
      classes = if (!is.null(classes)) as.character(classes),
      nobs = 0,
      call = match.call()
    )
  )
}

# The batch with the learner's columns, in their order.
aligned <- function(x, learner) {
  positions <- match_columns(x, learner$xnames, learner$nvars, seq_len(learner$nvars), "x")
  if (identical(positions, seq_len(ncol(x)))) {
    return(x)
  }
  if (anyNA(positions)) {
    x <- cbind(x, 0)
  }
  x[, replace(positions, is.na(positions), ncol(x)), drop = FALSE]
}

with_columns_of <- function(learner, x) {
  if (learner$nobs == 0) {
    learner[c("xnames", "nvars", "xsums")] <- list(colnames(x), ncol(x), numeric(ncol(x)))
  } else if (
    !identical(learner$xnames, colnames(x)) &&
      are_numbered(learner$xnames) &&
      are_numbered(colnames(x))
  ) {
    learner$xnames <- union(learner$xnames, colnames(x))
    learner$xsums <- c(learner$xsums, numeric(length(learner$xnames) - learner$nvars))
    learner$nvars <- length(learner$xnames)
  }
  learner
}

update.sparsel1_learner <- function(object, x, y, weights = NULL, ...) {
  if (...length() > 0) {
    fail("there is no argument ", quoted(...names()))
  }
  x <- as_features(x)
  object <- with_columns_of(object, x)
  x <- aligned(x, object)
  require_complete(x)
  if (has_classes(object$family) && is.null(object$classes)) {
    object$classes <- levels(as.factor(y))
    if (length(object$classes) < 2) {
      fail("the first batch has one class; give the learner 'classes'")
    }
  }
  labels <- encode_response(y, object$family, nrow(x), object$classes)$labels
  data <- new_dataset(
    x,
    list(labels = labels, weights = numbers_per_row(weights, "weights", nrow(x)))
  )
  on.exit(native("dataset_destroy", data))
  learner <- native("learner_parse", object$checkpoint, NULL)
  on.exit(native("learner_destroy", learner), add = TRUE)
  run_job(native("start_training", learner, data), function(job, trace) {
    native("job_report", job)
    NULL
  })
  object$checkpoint <- native("learner_serialize", learner)
  object$nobs <- object$nobs + nrow(x)
  object$xsums <- object$xsums + unname(colSums(x))
  object
}

learned_fit <- function(learner) {
  native_learner <- native("learner_parse", learner$checkpoint, NULL)
  on.exit(native("learner_destroy", native_learner))
  model <- native("learner_snapshot", native_learner)
  problem <- list(
    family = learner$family,
    classes = learner$classes,
    options = learner["solver"],
    is_batch = FALSE,
    names = learner$xnames,
    dim = c(learner$nobs, learner$nvars),
    means = learner$xsums / learner$nobs
  )
  new_fit(problem, c(step_of_model(model, problem), null_loss = 0), NULL, learner$call)
}

coef.sparsel1_learner <- function(object, ...) coef(learned_fit(object), ...)

predict.sparsel1_learner <- function(object, ...) predict(learned_fit(object), ...)

print.sparsel1_learner <- function(x, ...) {
  print_call(x$call)
  cat("Rows learned:", format(x$nobs, scientific = FALSE), "\n")
  fit <- tryCatch(suppressWarnings(learned_fit(x)), error = function(error) NULL)
  if (!is.null(fit)) {
    cat("Non-zero coefficients:", fit$df, "of", fit$dim[1], "\n")
  }
  invisible(x)
}
