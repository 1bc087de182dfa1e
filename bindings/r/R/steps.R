# Copies the core's results into plain vectors, with one element or column for each penalty.

# A model's file without its weights, which R keeps itself.
empty_file <- function(model, classes) {
  no_weights <- new_dataset(matrix(0, native("model_num_outputs", model), 0))
  native("model_serialize", native("model_with_weights", model, as.character(classes), no_weights))
}

# In R's terms.
warning_of <- function(model) {
  text <- native("report_text", native("model_summary", model), "warning")
  sub("time-limit", "time.limit", sub("max-iterations", "maxit", text[nzchar(text)]))
}

path_weights <- function(path, output, count) {
  size <- native("path_num_nonzeros", path, output)
  weights <- list(
    intercepts = numeric(count),
    offsets = numeric(count + 1),
    features = numeric(size),
    values = numeric(size),
    shares = numeric(size)
  )
  native(
    "path_copy_weights",
    path,
    output,
    weights$intercepts,
    weights$offsets,
    weights$features,
    weights$values,
    weights$shares
  )
  weights
}

# Converged steps share the first one's file, and differ from it in their penalty alone.
steps_of_path <- function(path, problem) {
  count <- native("path_size", path)
  field <- function(name) native_numbers(count, "path_copy_field", path, name)
  summary <- native("path_summary", path)
  null <- native("report_number", summary, "null_loss")
  converged <- field("converged") == 1
  files <- vector("list", count)
  for (step in c(if (any(converged)) which.max(converged), which(!converged))) {
    model <- native("path_model", path, step - 1)
    files[[step]] <- empty_file(model, problem$classes)
  }
  has_unpenalised <- any(unlist(problem$options$penalty.factors) == 0)
  list(
    lambda = field("lambda"),
    objective = field("objective"),
    converged = converged,
    files = files,
    loss = null * (1 - field("explained")),
    null_loss = if (!has_unpenalised) null,
    outputs = lapply(
      seq_len(native("model_num_outputs", model)) - 1,
      path_weights,
      path = path,
      count = count
    ),
    warnings = c(
      if (!all(converged)) {
        paste0(
          sum(!converged),
          " of ",
          count,
          " fits have not converged; see $converged. For the last, ",
          warning_of(model)
        )
      },
      if (native("report_text", summary, "termination") == "time-limit") {
        "the time limit has cut the path short"
      }
    )
  )
}

model_weights <- function(model, output) {
  size <- native("model_num_nonzeros", model, output)
  features <- numeric(size)
  list(
    intercepts = native("model_intercept", model, output),
    offsets = c(0, size),
    values = native_numbers(size, "model_copy_weights", model, output, features),
    features = features,
    shares = native_numbers(size, "model_copy_selection", model, output)
  )
}

mean_loss <- function(model, problem) {
  metrics <- native("model_evaluate", model, problem$data, problem$options$threads)
  metric <- function(name) native("report_number", metrics, name)
  switch(
    problem$family,
    gaussian = metric("rmse")^2 / 2,
    poisson = metric("deviance") / 2,
    metric("log_loss")
  )
}

step_of_model <- function(model, problem) {
  summary <- native("model_summary", model)
  number <- function(name) native("report_number", summary, name)
  list(
    lambda = number("lambda"),
    objective = number("objective"),
    converged = number("converged") == 1,
    termination = native("report_text", summary, "termination"),
    loss = if (!is.null(problem$data)) mean_loss(model, problem),
    files = list(empty_file(model, problem$classes)),
    warnings = warning_of(model),
    outputs = lapply(seq_len(native("model_num_outputs", model)) - 1, model_weights, model = model)
  )
}

join_steps <- function(steps) {
  join <- function(parts, names) {
    sapply(names, function(name) do.call(c, lapply(parts, `[[`, name)), simplify = FALSE)
  }
  joined <- join(steps, c("lambda", "objective", "converged", "loss", "files", "warnings"))
  joined$outputs <- lapply(seq_along(steps[[1]]$outputs), function(output) {
    parts <- lapply(steps, function(step) step$outputs[[output]])
    sizes <- vapply(parts, function(part) length(part$values), 0)
    c(
      join(parts, c("intercepts", "features", "values", "shares")),
      list(offsets = cumsum(c(0, sizes)))
    )
  })
  joined
}
