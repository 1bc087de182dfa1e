coef.sparsel1 <- function(object, s = NULL, ...) {
  predict_from(object, parent.frame(), s = s, type = "coefficients", ...)
}

predict.sparsel1 <- function(
  object,
  newx = NULL,
  s = NULL,
  type = c("link", "response", "coefficients", "nonzero", "class"),
  exact = FALSE,
  newoffset = NULL,
  newdata = NULL,
  ...
) {
  predict_from(object, parent.frame(), newx, s, match.arg(type), exact, newoffset, newdata, ...)
}

# `caller` is where an exact refit finds the data.
predict_from <- function(
  fit,
  caller,
  newx = NULL,
  s = NULL,
  type = "link",
  exact = FALSE,
  newoffset = NULL,
  newdata = NULL,
  ...
) {
  type <- match.arg(type, eval(formals(predict.sparsel1)$type))
  if (!exact && ...length() > 0) {
    fail("there is no argument ", quoted(...names()))
  }
  if (!is.null(s)) {
    require_number(s, "s", 0, Inf)
  }
  if (exact && !all(s %in% fit$lambda)) {
    fit <- refit(fit, s, caller, list(...))
  }
  steps <- at_penalties(fit, s)
  one_or_each <- function(results) if (is.list(fit$beta)) results else results[[1]]
  if (type == "coefficients") {
    return(one_or_each(lapply(steps, with_intercept, fit = fit)))
  }
  if (type == "nonzero") {
    return(one_or_each(lapply(steps, function(own) nonzero_rows(own$beta))))
  }
  rows <- new_rows(fit, or_else(newdata, newx), newoffset)
  from_margins(fit, lapply(steps, margins_of, fit = fit, rows = rows), type)
}

refit <- function(fit, s, caller, given) {
  call <- fit$call
  call[c("nlambda", "lambda.min.ratio", "dfmax", "pmax")] <- NULL
  call[names(given)] <- given
  call$lambda <- unique(s)
  again <- eval(call, caller)
  is_same <- function(field) isTRUE(all.equal(again[[field]], fit[[field]], tolerance = 1e-6))
  if (!all(vapply(c("nobs", "nulldev", "xnames", "xmeans"), is_same, NA))) {
    fail("the data has changed since the fit; pass the original 'x' and 'y', or 'data'")
  }
  again
}

# Above a penalty that leaves no weight, the solution stays the same.
require_within_path <- function(fit, s) {
  is_batch <- !anyNA(fit$converged)
  rounding <- 1 + 1e-9
  ends <- c(min(fit$lambda), if (fit$df[1] == 0 && is_batch) Inf else max(fit$lambda))
  outside <- s[s * rounding < ends[1] | s > ends[2] * rounding]
  if (length(outside) > 0) {
    fail(
      "s = ",
      signif(outside[1], 4),
      " is outside the fitted penalties, ",
      signif(min(fit$lambda), 4),
      " to ",
      signif(max(fit$lambda), 4),
      "; set exact = TRUE to fit it"
    )
  }
}

# Steps by penalties: the weights that interpolate linearly in lambda, as glmnet does.
interpolation <- function(lambda, s) {
  s <- pmin(pmax(s, min(lambda)), max(lambda))
  above <- findInterval(-s, -lambda)
  below <- pmin(above + 1, length(lambda))
  share <- ifelse(s == lambda[above], 0, (lambda[above] - s) / (lambda[above] - lambda[below]))
  drop0(sparseMatrix(
    c(above, below),
    rep(seq_along(s), 2),
    x = c(1 - share, share),
    dims = c(length(lambda), length(s))
  ))
}

# Each output's `a0` and `beta`, with a column for each of `s`.
at_penalties <- function(fit, s) {
  beta <- outputs_of(fit)
  a0 <- matrix(fit$a0, length(beta))
  if (!is.null(s)) {
    require_within_path(fit, s)
    mix <- interpolation(fit$lambda, s)
    colnames(mix) <- or_else(names(s), paste0("s", seq_along(s)))
    beta <- lapply(beta, `%*%`, mix)
    a0 <- as.matrix(a0 %*% mix)
  }
  Map(function(own, output) list(beta = own, a0 = a0[output, ]), beta, seq_along(beta))
}

with_intercept <- function(step, fit) {
  weights <- rbind(step$a0, step$beta)
  dimnames(weights) <- list(c("(Intercept)", coefficient_names(fit)), colnames(step$beta))
  weights
}

nonzero_rows <- function(beta) {
  columns <- factor(rep(seq_len(ncol(beta)), diff(beta@p)), seq_len(ncol(beta)), colnames(beta))
  split((beta@i + 1L)[beta@x != 0], columns[beta@x != 0])
}

# A vector is one row, unless the fit has one column.
as_rows <- function(newx, num_columns) {
  if (!is.null(dim(newx))) {
    return(newx)
  }
  if (is.list(newx)) {
    return(as.data.frame(newx, check.names = FALSE))
  }
  if (num_columns == 1) cbind(unname(newx)) else t(newx)
}

new_rows <- function(fit, newx, newoffset) {
  if (is.null(newx)) {
    fail("give the rows to predict as 'newx' or 'newdata'")
  }
  if (!is.null(newoffset) && !fit$offset) {
    fail("the fit has no offset, so it takes no 'newoffset'")
  }
  newx <- as_rows(newx, fit$dim[1])
  newoffset <- numbers_per_row(newoffset, "newoffset", nrow(newx))
  if (!is.null(fit$terms) && is.data.frame(newx)) {
    return(encode_new_data(fit, newx, newoffset))
  }
  if (fit$offset && is.null(newoffset)) {
    fail("the fit has an offset, so it needs 'newoffset'")
  }
  list(x = newx, offset = or_else(newoffset, 0))
}

margins_of <- function(step, fit, rows) {
  used <- sort(unique(step$beta@i)) + 1
  positions <- match_columns(rows$x, fit$xnames, fit$dim[1], used)
  is_present <- !is.na(positions)
  weights <- step$beta[used[is_present], , drop = FALSE]
  x <- rows$x
  # One product with all columns costs less than selecting some, but would spread their NAs.
  if (ncol(weights) == 1 && inherits(x, "dgCMatrix") && is.finite(sum(x@x))) {
    spread <- replace(numeric(ncol(x)), positions[is_present], weights[, 1])
    weights <- matrix(spread, dimnames = list(NULL, colnames(weights)))
  } else {
    x <- as_features(x[, positions[is_present], drop = FALSE], "newx")
  }
  is_small <- prod(dim(weights)) < 2e7
  margins <- as.matrix(x %*% if (is_small) as.matrix(weights) else weights)
  dimnames(margins) <- list(rownames(rows$x), colnames(weights))
  margins + rep(step$a0, each = nrow(margins)) + rows$offset
}

from_margins <- function(fit, margins, type) {
  if (type == "class" && !has_classes(fit$family)) {
    fail("the family ", fit$family, " has no classes")
  }
  if (fit$family == "multinomial") {
    return(from_class_margins(margins, type))
  }
  margins <- margins[[1]]
  if (type == "class") {
    return(array(fit$classnames[1 + (margins > 0)], dim(margins), dimnames(margins)))
  }
  if (type == "link") {
    margins
  } else {
    switch(fit$family, binomial = 1 / (1 + exp(-margins)), poisson = exp(margins), margins)
  }
}

# Rows by classes by penalties, or for "class" rows by penalties.
from_class_margins <- function(margins, type) {
  first <- margins[[1]]
  by_class <- matrix(unlist(margins), ncol = length(margins))
  best <- max.col(by_class, "first")
  if (type == "class") {
    return(array(names(margins)[best], dim(first), dimnames(first)))
  }
  if (type == "response") {
    by_class <- exp(by_class - by_class[cbind(seq_along(best), best)])
    by_class <- by_class / rowSums(by_class)
  }
  aperm(
    array(by_class, c(dim(first), length(margins)), c(dimnames(first), list(names(margins)))),
    c(1, 3, 2)
  )
}
