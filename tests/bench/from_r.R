# Times one call in sparsel1 and in glmnet, and prints both times and our objective beside its.
# Arguments: a LIBSVM file or "small", the family, "path" or "cv", and whether to standardise.
suppressMessages({
  library(sparsel1)
  library(glmnet)
})
given <- commandArgs(trailingOnly = TRUE)
set.seed(1)
if (given[1] == "small") {
  x <- matrix(rnorm(2000), 100)
  signal <- x[, 1] - x[, 2] + rnorm(100)
  y <- switch(
    given[2],
    gaussian = signal,
    binomial = signal > rnorm(100),
    poisson = rpois(100, exp(signal / 3)),
    cut(signal + rnorm(100), c(-Inf, -0.8, 0.8, Inf))
  )
  arguments <- list(x, y)
} else {
  data <- read_libsvm(given[1])
  x <- unname(if (length(data$x@x) > prod(dim(data$x)) / 2) as.matrix(data$x) else data$x)
  arguments <- list(x, data$y, lambda.min.ratio = 0.01)
}
standardize <- as.logical(given[4])
arguments <- c(arguments, family = given[2], standardize = standardize)
is_cv <- given[3] == "cv"
if (is_cv) {
  arguments$foldid <- seq_len(nrow(x)) %% 10 + 1
}

fits <- list()
seconds <- function(name) {
  method <- get(paste0(if (is_cv) "cv.", name))
  start <- Sys.time()
  fit <- do.call(function(...) method(...), arguments)
  fits[[name]] <<- if (is_cv) fit[[paste0(name, ".fit")]] else fit
  as.numeric(Sys.time() - start, units = "secs")
}
repeats <- if (given[1] != "small") {
  1
} else if (is_cv) {
  31
} else {
  501
}
times <- apply(replicate(repeats, c(seconds("sparsel1"), seconds("glmnet"))), 1, median)

scales <- if (standardize) sqrt(pmax(colMeans(x^2) - colMeans(x)^2, 0)) else 1
objectives <- lapply(fits, function(fit) {
  sizes <- Reduce(`+`, lapply(c(fit$beta), function(beta) colSums(scales * abs(beta))))
  deviance(fit) / (2 * nrow(x)) + fit$lambda * sizes
})
steps <- seq_len(min(lengths(objectives)))
cat(times, range(objectives$sparsel1[steps] / objectives$glmnet[steps] - 1))
