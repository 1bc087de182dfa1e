# R's part of features.py, which describes what it prints.
suppressMessages(library(sparsel1))
given <- commandArgs(trailingOnly = TRUE)[-1]

report <- function(work) {
  times <- NULL
  while (sum(times) < 0.3) {
    start <- Sys.time()
    result <- work()
    times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
  }
  cat(min(times), "\n")
  invisible(result)
}

data <- report(function() read_libsvm(given[1]))
x <- data$x
y <- data$y

train <- function(task) {
  words <- strsplit(task, "[ =]")[[1]]
  options <- stats::setNames(as.list(words[-1][c(FALSE, TRUE)]), words[-1][c(TRUE, FALSE)])
  options <- utils::type.convert(options, as.is = TRUE)
  if (identical(options$loss, "squared-hinge")) {
    return(cat("NaN\n"))
  }
  families <- c(squared = "gaussian", poisson = "poisson")
  arguments <- list(
    family = c(families[options$loss], if (max(y) > 1) "multinomial", "binomial")[[1]],
    standardize = FALSE,
    lambda = options$lambda,
    alpha = options$`l1-ratio`,
    nlambda = options$`grid-size`,
    lambda.min.ratio = options$`grid-ratio`,
    nfolds = options$folds,
    solver = options$solver
  )
  method <- get(paste0(if (words[1] == "cv") "cv.", "sparsel1"))
  report(function() do.call(function(...) method(x, y, ...), Filter(length, arguments)))
}

fit <- lapply(given[-(1:2)], train)[[1]]
report(function() predict(fit, x, type = "response"))
cat("NaN\n")
report(function() write_model(fit, given[2]))
report(function() read_model(given[2]))
cat("NaN\n")
