# Printing, and tables of results.

print_call <- function(call) {
  cat("\nCall: ", paste(deparse(call, nlines = 5), collapse = "\n"), "\n\n")
}

print.sparsel1 <- function(x, digits = max(3, getOption("digits") - 3), ...) {
  print_call(x$call)
  table <- data.frame(
    Df = x$df,
    `%Dev` = round(100 * x$dev.ratio, 2),
    Lambda = signif(x$lambda, digits),
    check.names = FALSE
  )
  if (isFALSE(all(x$converged))) {
    table$Converged <- x$converged
  }
  print(table, ...)
  invisible(x)
}

print.cv.sparsel1 <- function(x, digits = max(3, getOption("digits") - 3), ...) {
  print_call(x$call)
  cat("Measure:", x$name, "\n\n")
  index <- x$index[, 1]
  print(
    data.frame(
      Lambda = x$lambda[index],
      Index = index,
      Measure = x$cvm[index],
      SE = x$cvsd[index],
      Nonzero = x$nzero[index],
      row.names = names(index)
    ),
    digits = digits,
    ...
  )
  invisible(x)
}

deviance.sparsel1 <- function(object, ...) (1 - object$dev.ratio) * object$nulldev

nobs.sparsel1 <- function(object, ...) object$nobs

# The fit, and the step of it that `s` names.
chosen_step <- function(object, s) {
  if (inherits(object, "sparsel1_learner")) {
    object <- learned_fit(object)
  }
  if (inherits(object, "cv.sparsel1")) {
    return(chosen_step(object$sparsel1.fit, penalty_named(object, or_else(s, "lambda.1se"))))
  }
  if (!inherits(object, "sparsel1")) {
    fail("expected a fit, a cross-validation or a learner")
  }
  if (is.null(s) && length(object$lambda) > 1) {
    fail("choose one of the fit's penalties with 's'")
  }
  step <- which(abs(object$lambda - or_else(s, object$lambda)[1]) <= 1e-9 * object$lambda)
  if (length(step) == 0 || length(s) > 1) {
    fail("'s' must be one of the fitted penalties; update(fit, lambda = s) fits another")
  }
  list(fit = object, step = step[1])
}

selection <- function(object, s = NULL) {
  chosen <- chosen_step(object, s)
  if (is.null(chosen$fit$shares)) {
    fail("only cv.sparsel1() and the solver 'stabilized' give selection probabilities")
  }
  shares <- do.call(pmax, lapply(chosen$fit$shares, function(own) own[, chosen$step]))
  names(shares) <- coefficient_names(chosen$fit)
  sort(shares[any_weight(outputs_of(chosen$fit))[, chosen$step] != 0], decreasing = TRUE)
}

summary.sparsel1 <- function(object, s = min(object$lambda), ...) {
  chosen <- chosen_step(object, s)
  fit <- chosen$fit
  step <- chosen$step
  table <- weight_table(fit, step, FALSE)
  table <- table[intersect(c("class", "term", "estimate"), names(table))]
  if (!is.null(fit$shares)) {
    table$selection <- unname(selection(fit, fit$lambda[step])[table$term])
  }
  structure(
    class = "summary.sparsel1",
    list(
      call = object$call,
      family = fit$family,
      nobs = fit$nobs,
      nvars = fit$dim[1],
      lambda = fit$lambda[step],
      df = fit$df[step],
      dev.ratio = fit$dev.ratio[step],
      converged = fit$converged[step],
      coefficients = table
    )
  )
}

summary.cv.sparsel1 <- function(object, s = "lambda.1se", ...) {
  result <- summary.sparsel1(object, s)
  step <- chosen_step(object, s)$step
  result[c("name", "cvm", "cvsd")] <- list(object$name, object$cvm[step], object$cvsd[step])
  result
}

print.summary.sparsel1 <- function(x, digits = max(3, getOption("digits") - 3), ...) {
  shown <- function(number) format(number, digits = digits)
  print_call(x$call)
  cat(
    "Family ",
    x$family,
    ", ",
    x$nobs,
    " rows. At lambda = ",
    shown(x$lambda),
    ", ",
    x$df,
    " of ",
    x$nvars,
    " columns explain ",
    shown(100 * x$dev.ratio),
    "% of the deviance.\n",
    sep = ""
  )
  if (!is.null(x$cvm)) {
    cat("Held-out ", x$name, ": ", shown(x$cvm), " (SE ", shown(x$cvsd), ")\n", sep = "")
  }
  if (isFALSE(x$converged)) {
    cat("The fit has not converged.\n")
  }
  cat("\n")
  print(x$coefficients, digits = digits, row.names = FALSE, ...)
  invisible(x)
}

weight_table <- function(fit, steps, return_zeros) {
  tables <- lapply(at_penalties(fit, NULL), function(own) {
    weights <- with_intercept(own, fit)[, steps, drop = FALSE]
    places <- which(
      if (return_zeros) matrix(TRUE, nrow(weights), ncol(weights)) else weights != 0,
      arr.ind = TRUE
    )
    places <- unname(places[order(places[, 1]), , drop = FALSE])
    step <- steps[places[, 2]]
    data.frame(
      term = rownames(weights)[places[, 1]],
      step = step,
      estimate = weights[places],
      lambda = fit$lambda[step],
      dev.ratio = fit$dev.ratio[step]
    )
  })
  table <- do.call(rbind, unname(tables))
  if (is.list(fit$beta)) {
    cbind(class = rep(names(tables), vapply(tables, nrow, 0)), table)
  } else {
    table
  }
}

# These print as tibbles where that package is loaded, as broom's do.
as_tibble <- function(table) structure(table, class = c("tbl_df", "tbl", "data.frame"))

tidy.sparsel1 <- function(x, return_zeros = FALSE, ...) {
  as_tibble(weight_table(x, seq_along(x$lambda), return_zeros))
}

glance.sparsel1 <- function(x, ...) {
  as_tibble(data.frame(
    nulldev = x$nulldev,
    nlambda = length(x$lambda),
    converged = all(x$converged),
    nobs = x$nobs
  ))
}

tidy.cv.sparsel1 <- function(x, ...) {
  as_tibble(data.frame(
    lambda = x$lambda,
    estimate = x$cvm,
    std.error = x$cvsd,
    conf.low = x$cvlo,
    conf.high = x$cvup,
    nzero = unname(x$nzero)
  ))
}

glance.cv.sparsel1 <- function(x, ...) {
  as_tibble(data.frame(lambda.min = x$lambda.min, lambda.1se = x$lambda.1se, nobs = nobs(x)))
}
