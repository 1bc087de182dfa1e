# The formula methods, which encode a data frame as lm() does.

sparsel1.formula <- function(
  formula,
  data,
  weights,
  subset,
  na.action,
  offset,
  contrasts = NULL,
  ...
) {
  call <- generic_call(match.call(), "sparsel1")
  design <- design_of(call, parent.frame(), if (!missing(data)) names(data), contrasts)
  with_design(function() fit_design(sparsel1.default, design, ...), design, call)
}

cv.sparsel1.formula <- function(
  formula,
  data,
  weights,
  subset,
  na.action,
  offset,
  foldid,
  contrasts = NULL,
  ...
) {
  call <- generic_call(match.call(), "cv.sparsel1")
  design <- design_of(call, parent.frame(), if (!missing(data)) names(data), contrasts)
  with_design(
    function() fit_design(cv.sparsel1.default, design, foldid = design$foldid, ...),
    design,
    call
  )
}

design_of <- function(call, caller, columns, contrasts) {
  own <- c("formula", "data", "weights", "subset", "na.action", "offset", "foldid")
  framing <- call[c(1, match(own, names(call), 0))]
  framing[[1]] <- quote(stats::model.frame)
  framing$drop.unused.levels <- TRUE
  frame <- eval(framing, caller)
  terms <- attr(frame, "terms")
  kept <- list(
    terms = terms,
    xlevels = stats::.getXlevels(terms, frame),
    na.action = attr(frame, "na.action")
  )
  kept$variables <- intersect(
    c(all.vars(stats::delete.response(terms)), all.vars(call$offset)),
    columns
  )
  single <- names(kept$xlevels)[lengths(kept$xlevels) < 2]
  if (length(single) > 0) {
    fail("there is only one level in ", quoted(single), "; leave it out")
  }
  x <- model_matrix(terms, frame, kept$xlevels, contrasts)
  kept$contrasts <- attr(x, "contrasts")
  list(
    x = without_intercept(x),
    y = stats::model.response(frame),
    weights = stats::model.weights(frame),
    offset = stats::model.offset(frame),
    foldid = frame[["(foldid)"]],
    kept = kept
  )
}

model_matrix <- function(terms, frame, xlevels, contrasts) {
  is_sparse <- sum(lengths(xlevels)) > 50 + 4 * ncol(frame)
  build <- if (is_sparse) sparse.model.matrix else stats::model.matrix
  build(terms, frame, contrasts.arg = contrasts)
}

without_intercept <- function(x) x[, attr(x, "assign") != 0, drop = FALSE]

fit_design <- function(method, design, ..., intercept = attr(design$kept$terms, "intercept") == 1) {
  method(
    design$x,
    design$y,
    weights = design$weights,
    offset = design$offset,
    intercept = intercept,
    ...
  )
}

# Adds the formula's fields to the result, or to what an interrupt leaves.
with_design <- function(work, design, call) {
  add <- function(result) {
    if (inherits(result, "cv.sparsel1")) {
      result$sparsel1.fit <- add(result$sparsel1.fit)
      result$sparsel1.fit$call <- call_of_fit(call)
    } else {
      result[names(design$kept)] <- design$kept
    }
    result$call <- call
    result
  }
  earlier <- state$interrupted
  state$interrupted <- NULL
  on.exit(state$interrupted <- if (is.null(state$interrupted)) earlier else add(state$interrupted))
  add(work())
}

# A level that the fit has not seen counts as the first, which is the baseline by default.
with_known_levels <- function(frame, xlevels) {
  for (name in names(xlevels)) {
    values <- as.character(frame[[name]])
    is_new <- !is.na(values) & !values %in% xlevels[[name]]
    if (any(is_new)) {
      warning(
        "'",
        name,
        "' has the new level ",
        quoted(unique(values[is_new])),
        ", which is taken as ",
        quoted(xlevels[[name]][1]),
        call. = FALSE
      )
    }
    frame[[name]] <- factor(replace(values, is_new, xlevels[[name]][1]), xlevels[[name]])
  }
  frame
}

# A row with a missing value gets the offset NA, and so the prediction NA.
encode_new_data <- function(fit, newdata, newoffset) {
  terms <- stats::delete.response(fit$terms)
  absent <- setdiff(fit$variables, names(newdata))
  if (length(absent) > 0) {
    fail("'newdata' lacks the column ", quoted(absent))
  }
  frame <- with_known_levels(
    stats::model.frame(terms, newdata, na.action = stats::na.pass),
    fit$xlevels
  )
  stats::.checkMFClasses(attr(terms, "dataClasses"), frame)
  if (!is.null(fit$call$offset)) {
    newoffset <- or_else(newoffset, eval(fit$call$offset, newdata, environment(terms)))
  }
  is_complete <- stats::complete.cases(frame)
  list(
    x = without_intercept(model_matrix(terms, frame, fit$xlevels, fit$contrasts)),
    offset = ifelse(is_complete, 0, NA) +
      or_else(stats::model.offset(frame), 0) +
      or_else(newoffset, 0)
  )
}
