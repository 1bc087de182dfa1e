# Calls into the C API. Nothing that a user holds has a handle, so everything survives saveRDS.

state <- new.env()

.onLoad <- function(libname, pkgname) {
  routines <- getDLLRegisteredRoutines(getLoadedDLLs()[[pkgname]])$.Call
  names(routines) <- sub("R_swig_sl1_", "", names(routines))
  state$routines <- list2env(unclass(routines))
}

# SWIG gives a wrapper that returns a number one more parameter, which it never reads.
native <- function(name, ...) {
  routine <- state$routines[[name]]
  if (routine$numParameters > ...length()) .Call(routine, ..., FALSE) else .Call(routine, ...)
}

# The header's constants.
constants <- list(
  column_major = 2,
  role = c(labels = 1, weights = 2, offsets = 3),
  prediction = c(probability = 1, class = 2, link = 3, mean = 4),
  for_training = 1
)

# For the functions whose last parameter takes the results.
native_numbers <- function(count, name, ...) {
  results <- numeric(count)
  native(name, ..., results)
  results
}

native_words <- function(count, name, handle) {
  vapply(seq_len(count) - 1, function(position) native(name, handle, position), "")
}

report_fields <- function(report) {
  names <- native_words(native("report_size", report), "report_name", report)
  sapply(names, function(name) native("report_text", report, name), simplify = FALSE)
}

text_lines <- function(text) strsplit(text, "\n", fixed = TRUE)[[1]]

progress_fields <- c("iteration", "seconds", "objective", "nonzeros", "active_features")

take_progress <- function(job) {
  records <- numeric(256 * length(progress_fields))
  count <- native("job_take_progress", job, records)
  taken <- records[seq_len(count * length(progress_fields))]
  if (length(taken) < length(records)) taken else c(taken, take_progress(job))
}

# Returns finish(job, trace). It polls, since R looks for Ctrl-C only while R code runs.
run_job <- function(job, finish, verbose = FALSE) {
  on.exit(native("job_destroy", job))
  pieces <- list()
  result <- function() {
    trace <- matrix(unlist(pieces), ncol = length(progress_fields), byrow = TRUE)
    finish(job, `colnames<-`(trace, progress_fields))
  }
  keep_finished_part <- function(condition) {
    native("job_cancel", job)
    pieces <<- c(pieces, list(take_progress(job)))
    state$interrupted <- tryCatch(suppressWarnings(result()), error = function(error) NULL)
  }
  withCallingHandlers(
    interrupt = keep_finished_part,
    repeat {
      has_ended <- native("job_wait", job, 30) == 1
      records <- take_progress(job)
      pieces[[length(pieces) + 1]] <- records
      if (verbose && length(records) > 0) {
        last <- utils::tail(records, length(progress_fields))
        message(paste(progress_fields, signif(last, 6), collapse = "  "))
      }
      if (has_ended) {
        break
      }
      Sys.sleep(0)
    }
  )
  result()
}

interrupted_fit <- function() state$interrupted

fail <- function(...) stop(..., call. = FALSE)

quoted <- function(names) {
  shown <- paste0("'", utils::head(names, 5), "'", collapse = ", ")
  if (length(names) > 5) paste(shown, "and", length(names) - 5, "more") else shown
}

or_else <- function(value, otherwise) if (is.null(value)) otherwise else value
