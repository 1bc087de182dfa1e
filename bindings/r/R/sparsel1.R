sparsel1 <- function(x, ...) UseMethod("sparsel1")

sparsel1.default <- function(
  x,
  y,
  family = "gaussian",
  weights = NULL,
  offset = NULL,
  alpha = 1,
  nlambda = 100,
  lambda.min.ratio = if (nrow(x) < ncol(x)) 0.01 else 1e-4,
  lambda = NULL,
  standardize = TRUE,
  intercept = TRUE,
  thresh = NULL,
  dfmax = NULL,
  pmax = NULL,
  exclude = NULL,
  penalty.factor = 1,
  lower.limits = -Inf,
  upper.limits = Inf,
  maxit = NULL,
  trace.it = 0,
  solver = "auto",
  ...
) {
  call <- generic_call(match.call(), "sparsel1")
  problem <- new_problem(environment())
  on.exit(native("dataset_destroy", problem$data))
  is_single <- length(lambda) == 1 && is.null(problem$grid$max.features)
  if (is_single || !problem$is_batch) {
    return(fit_each(problem, lambda, call))
  }
  options <- new_options(c(problem$options, problem$grid))
  run_job(
    native("start_path", problem$data, options),
    function(job, trace) {
      path <- native("job_path", job)
      on.exit(native("path_destroy", path))
      new_fit(problem, steps_of_path(path, problem), trace, call)
    },
    problem$verbose
  )
}

# update() has to call the generic, by a name that it can find.
generic_call <- function(call, name) {
  if (is.name(call[[1]])) {
    call[[1]] <- as.name(name)
  }
  call
}

# One fit for each penalty, so that the trace has the solver's own iterations.
fit_each <- function(problem, lambda, call) {
  limits <- list(max.features = problem$grid$max.features)
  steps <- list()
  traces <- NULL
  for (penalty in if (is.null(lambda)) list(NULL) else sort(lambda, decreasing = TRUE)) {
    options <- new_options(c(problem$options, limits, list(lambda = penalty)))
    run_job(
      native("start_fit", problem$data, options, NULL),
      function(job, trace) {
        model <- native("job_model", job)
        steps[[length(steps) + 1]] <<- step_of_model(model, problem)
        traces <<- rbind(traces, trace)
        if (steps[[length(steps)]]$termination == "cancelled") {
          new_fit(problem, join_steps(steps), traces, call)
        }
      },
      problem$verbose
    )
  }
  new_fit(problem, join_steps(steps), traces, call)
}
