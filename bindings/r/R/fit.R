# The object that a fit returns, built from its steps.

coefficient_names <- function(fit, positions = seq_len(fit$dim[1])) {
  if (is.null(fit$xnames)) sprintf("V%d", positions) else fit$xnames[positions]
}

# The weights of one output are a list of compressed columns, one for each step.
as_sparse <- function(weights, values, dimnames, dim) {
  new_sparse(weights$features - 1, weights$offsets, values, dimnames, dim)
}

new_sparse <- function(rows, offsets, values, dimnames, dim) {
  matrix <- state$empty_matrix <- or_else(state$empty_matrix, methods::new("dgCMatrix"))
  slots <- list(
    i = as.integer(rows),
    p = as.integer(offsets),
    x = values,
    Dim = as.integer(dim),
    Dimnames = dimnames
  )
  for (name in names(slots)) {
    methods::slot(matrix, name, check = FALSE) <- slots[[name]]
  }
  matrix
}

# glmnet's fields, and what it takes to predict and to write a model's file.
new_fit <- function(problem, steps, trace, call) {
  count <- length(steps$lambda)
  fit <- list(dim = c(problem$dim[2], count), xnames = problem$names)
  # Making up a million names would take as long as the fit, so that is left to coef().
  rows <- if (fit$dim[1] <= 1e4) coefficient_names(fit) else fit$xnames
  dimnames <- list(rows, sprintf("s%d", seq_len(count) - 1L))
  beta <- lapply(steps$outputs, function(output) {
    as_sparse(output, output$values, dimnames, fit$dim)
  })
  a0 <- do.call(rbind, lapply(steps$outputs, `[[`, "intercepts"))
  colnames(a0) <- dimnames[[2]]
  shares <- steps$outputs[[1]]$shares
  is_multinomial <- problem$family == "multinomial"
  if (is_multinomial) {
    names(beta) <- rownames(a0) <- problem$classes
  }
  total_weight <- sum(or_else(problem$per_row$weights, problem$dim[1]))
  null <- or_else(steps$null_loss, null_loss(problem))
  fit <- c(
    list(
      a0 = if (is_multinomial) a0 else stats::setNames(a0[1, ], dimnames[[2]]),
      beta = if (is_multinomial) beta else beta[[1]],
      df = diff(any_weight(beta)@p),
      lambda = steps$lambda,
      dev.ratio = if (null > 0) 1 - steps$loss / null else numeric(count),
      nulldev = 2 * total_weight * null,
      nobs = problem$dim[1],
      offset = !is.null(problem$per_row$offsets),
      classnames = problem$classes,
      call = call,
      family = problem$family,
      solver = problem$options$solver,
      converged = if (problem$is_batch) steps$converged else rep(NA, count),
      objective = steps$objective,
      trace = trace,
      xmeans = problem$means,
      files = steps$files,
      shares = if (!anyNA(shares)) {
        lapply(steps$outputs, function(output) as_sparse(output, output$shares, dimnames, fit$dim))
      }
    ),
    fit
  )
  for (text in steps$warnings) {
    warning(text, call. = FALSE)
  }
  structure(fit, class = "sparsel1")
}

# Not zero where any output's weight is not.
any_weight <- function(beta) if (length(beta) == 1) beta[[1]] else Reduce(`+`, lapply(beta, abs))

outputs_of <- function(fit) if (is.list(fit$beta)) fit$beta else list(fit$beta)
