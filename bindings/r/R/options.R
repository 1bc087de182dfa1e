# The core's options, under R's spelling: max-iterations is max.iterations.

option_table <- function() {
  if (is.null(state$options)) {
    rows <- lapply(seq_len(native("option_count")) - 1, function(position) {
      report_fields(native("option_describe", position))
    })
    state$options <- stats::setNames(rows, chartr("-", ".", vapply(rows, `[[`, "", "name")))
  }
  state$options
}

# Those that an argument of glmnet's sets, or that would change how rows are scored.
withheld_options <- c(
  "c",
  "cs",
  "lambda",
  "lambdas",
  "l1.ratio",
  "loss",
  "positive",
  "class.weights",
  "penalty.factors",
  "lower.bounds",
  "upper.bounds",
  "max.features",
  "conventions",
  "grid.size",
  "grid.ratio",
  "folds",
  "metric",
  "choose",
  "hash.bits",
  "normalize",
  "clip"
)

# The arguments in `...` have to be options of the solvers.
solver_options <- function(given) {
  if (length(given) == 0) {
    return(list())
  }
  table <- option_table()
  known <- setdiff(names(table)[vapply(table, `[[`, "", "jobs") != "reading"], withheld_options)
  unknown <- setdiff(or_else(names(given), ""), known)
  if (any(unknown == "")) {
    fail("there are too many arguments without a name")
  }
  if (length(unknown) > 0) {
    candidates <- c(names(formals(sparsel1.default)), names(formals(cv.sparsel1.default)), known)
    distances <- utils::adist(unknown[1], candidates)
    is_near <- min(distances) %in% seq_len(nchar(unknown[1]) %/% 3)
    hint <- if (is_near) paste0("; did you mean '", candidates[which.min(distances)], "'?")
    fail("there is no argument ", quoted(unknown), hint)
  }
  given
}

is_batch_solver <- function(solver) solver %in% text_lines(option_table()$tolerance$solvers)

# A list of numbers is a vector within list(). Its names are features, and "" is all others.
new_options <- function(values) {
  options <- native("options_create")
  table <- option_table()
  for (name in names(values)) {
    value <- values[[name]]
    if (is.null(value)) {
      next
    }
    own <- table[[name]]$name
    if (is.list(value)) {
      keys <- as.character(names(value[[1]]))
      native("options_set_list", options, own, keys, as.double(value[[1]]))
    } else if (length(value) > 1 || anyNA(value)) {
      fail("'", name, "' must be one value")
    } else if (is.numeric(value)) {
      native("options_set_number", options, own, value)
    } else {
      native("options_set", options, own, if (is.logical(value)) tolower(value) else value)
    }
  }
  options
}

# Two, as is polite on a shared machine.
default_threads <- function() getOption("sparsel1.threads", 2)

draw_seed <- function() sample.int(.Machine$integer.max, 1)
