spam_file <- system.file("extdata", "spambase-train.svm", package = "sparsel1")
spam <- read_libsvm(spam_file)
cars_x <- as.matrix(mtcars[-1])
iris_x <- as.matrix(iris[1:4])

# Eight rows whose optimum at lambda = 1/16 is w = 2 log(5/3) and b = log(0.6).
eight_x <- cbind(dose = rep(1:0, each = 4))
eight_y <- c(1, 1, 1, 0, 1, 0, 0, 0)
closed_form <- c(log(0.6), 2 * log(5 / 3))

fit_eight <- function(x = eight_x, y = eight_y, lambda = 1 / 16, ...) {
  sparsel1(x, y, "binomial", lambda = lambda, standardize = FALSE, ...)
}

plain <- function(values) {
  as.vector(as.matrix(if (is.list(values)) do.call(cbind, values) else values))
}

# Runs the code in a new R process, with `input` passed through saveRDS, and returns its value.
in_new_process <- function(input, code) {
  files <- replicate(3, tempfile())
  saveRDS(input, files[1])
  script <- bquote({
    library(sparsel1)
    saveRDS(with(readRDS(.(files[1])), .(substitute(code))), .(files[2]))
  })
  writeLines(deparse(script), files[3])
  system2(
    file.path(R.home("bin"), "Rscript"),
    files[3],
    stdout = FALSE,
    stderr = FALSE,
    timeout = 120
  )
  readRDS(files[2])
}

command <- function(...) {
  program <- Sys.getenv("SPARSEL1_COMMAND")
  testthat::skip_if(program == "", "SPARSEL1_COMMAND is not set")
  system2(program, shQuote(c(...)), stdout = TRUE)
}
