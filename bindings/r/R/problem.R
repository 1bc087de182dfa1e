# Turns glmnet's arguments into data and options for the core.

# The arguments of sparsel1(), with their defaults, for cv.sparsel1() to fill in.
collect_arguments <- function(...) {
  collect <- function() environment()
  formals(collect) <- formals(sparsel1.default)
  collect(...)
}

refuse_unavailable <- function(given) {
  if (isTRUE(given$relax)) {
    fail("relaxed fits are not available")
  }
  if (isTRUE(given$standardize.response)) {
    fail("'standardize.response' is not available")
  }
  if (identical(given$type.multinomial[1], "grouped")) fail("the grouped penalty is not available")
}

# Accepted for glmnet's sake. None of them changes the solution.
idle_arguments <- c(
  "type.gaussian",
  "type.logistic",
  "type.multinomial",
  "relax",
  "standardize.response"
)

per_column <- function(values, name, count) {
  if (!is.numeric(values) || anyNA(values) || !length(values) %in% c(1, count)) {
    fail("'", name, "' must be one number, or one for each of the ", count, " columns")
  }
  rep_len(values, count)
}

# As a list for new_options, or NULL if all have the default.
listed_by_column <- function(values, default) {
  usual <- if (all(values == values[1])) values[1] else default
  differing <- which(values != usual)
  if (usual != default || length(differing) > 0) {
    list(stats::setNames(c(values[differing], usual), c(differing, "")))
  }
}

excluded_columns <- function(arguments, x) {
  exclude <- arguments$exclude
  if (is.function(exclude)) {
    exclude <- exclude(
      x = x,
      y = arguments$y,
      weights = or_else(arguments$weights, rep(1, nrow(x)))
    )
  }
  positions <- if (is.character(exclude)) match(exclude, colnames(x)) else exclude
  is_wrong <- !positions %in% seq_len(ncol(x))
  if (is.logical(exclude) || any(is_wrong)) {
    fail("'exclude' has no column ", quoted(exclude[is_wrong]))
  }
  positions
}

penalty_options <- function(arguments, x) {
  if (
    identical(
      c(
        arguments$penalty.factor,
        arguments$lower.limits,
        arguments$upper.limits,
        arguments$exclude
      ),
      c(1, -Inf, Inf)
    )
  ) {
    return(list())
  }
  factors <- per_column(arguments$penalty.factor, "penalty.factor", ncol(x))
  lower <- per_column(arguments$lower.limits, "lower.limits", ncol(x))
  upper <- per_column(arguments$upper.limits, "upper.limits", ncol(x))
  if (any(factors < 0) || all(factors == 0)) {
    fail("'penalty.factor' must be >= 0, and not all 0")
  }
  if (any(lower > 0) || any(upper < 0)) {
    fail("'lower.limits' must be <= 0, and 'upper.limits' >= 0")
  }
  excluded <- c(excluded_columns(arguments, x), which(factors == Inf))
  factors[excluded] <- 1
  lower[excluded] <- upper[excluded] <- 0
  list(
    penalty.factors = listed_by_column(factors, 1),
    lower.bounds = listed_by_column(lower, -Inf),
    upper.bounds = listed_by_column(upper, Inf)
  )
}

require_number <- function(value, name, least, most) {
  if (!is.numeric(value) || length(value) == 0 || !isTRUE(all(value >= least & value <= most))) {
    fail("'", name, "' must be from ", least, " to ", most, ", got ", quoted(value))
  }
}

grid_options <- function(arguments) {
  most_features <- c(arguments$dfmax, arguments$pmax)
  size <- list(max.features = if (length(most_features) > 0) floor(min(most_features, 2^31)))
  if (!is.null(arguments$lambda)) {
    return(c(size, list(lambdas = list(unname(arguments$lambda)))))
  }
  require_number(arguments$nlambda, "nlambda", 2, 10000)
  require_number(arguments$lambda.min.ratio, "lambda.min.ratio", 1e-15, 1)
  c(size, list(grid.size = arguments$nlambda, grid.ratio = arguments$lambda.min.ratio))
}

# An option that a solver does not take is passed on only if it was asked for, to be refused.
solver_defaults <- function(arguments, is_batch) {
  if (is_batch) {
    return(list(conventions = "glmnet", standardize = as.logical(arguments$standardize)))
  }
  asked_for <- !eval(quote(missing(standardize)), arguments) && arguments$standardize
  list(
    seed = draw_seed(),
    shuffle = if (arguments$solver != "stabilized") TRUE,
    standardize = if (asked_for) TRUE
  )
}

# `arguments` is the frame of a call with the parameters of sparsel1().
new_problem <- function(arguments) {
  extra <- eval(quote(list(...)), arguments)
  refuse_unavailable(extra)
  extra <- solver_options(extra[
    !or_else(names(extra), character(length(extra))) %in% idle_arguments
  ])
  x <- arguments$x <- as_features(arguments$x)
  if (ncol(x) == 0) {
    fail("'x' has no columns")
  }
  require_complete(x)
  family <- family_name(arguments$family)
  response <- encode_response(arguments$y, family, nrow(x))
  require_number(arguments$alpha, "alpha", 0, 1)
  if (!is.null(arguments$lambda)) {
    require_number(arguments$lambda, "lambda", 0, 1e100)
  }
  is_batch <- is_batch_solver(arguments$solver)
  options <- c(
    list(
      solver = arguments$solver,
      loss = losses[[family]],
      threads = default_threads(),
      intercept = as.logical(arguments$intercept),
      l1.ratio = if (arguments$alpha != 1) arguments$alpha,
      tolerance = if (!is.null(arguments$thresh)) max(arguments$thresh, 1e-14),
      max.iterations = arguments$maxit
    ),
    solver_defaults(arguments, is_batch),
    penalty_options(arguments, x)
  )
  options[names(extra)] <- extra
  per_row <- list(
    labels = response$labels,
    weights = numbers_per_row(arguments$weights, "weights", nrow(x)),
    offsets = numbers_per_row(arguments$offset, "offset", nrow(x))
  )
  list(
    family = family,
    classes = response$classes,
    options = options,
    is_batch = is_batch,
    grid = grid_options(arguments),
    verbose = arguments$trace.it > 0,
    names = colnames(x),
    dim = dim(x),
    means = if (!is.null(colnames(x))) unname(colMeans(x)),
    per_row = per_row,
    data = new_dataset(x, per_row)
  )
}

# The mean loss with the intercept and the offsets alone.
null_loss <- function(problem) {
  data <- new_dataset(matrix(0, problem$dim[1], 0), problem$per_row)
  on.exit(native("dataset_destroy", data))
  options <- new_options(c(problem$options[c("loss", "intercept", "threads")], tolerance = 1e-12))
  run_job(native("start_fit", data, options, NULL), function(job, trace) {
    native("report_number", native("model_summary", native("job_model", job)), "objective")
  })
}
