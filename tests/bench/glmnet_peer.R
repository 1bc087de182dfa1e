# Fits glmnet to the arrays that glmnet_peer.py has put in a folder, and adds the result.
suppressMessages(library(glmnet))
folder <- commandArgs(trailingOnly = TRUE)[1]
job <- jsonlite::fromJSON(file.path(folder, "job.json"))

read_array <- function(name, type, bytes) {
  path <- file.path(folder, name)
  readBin(path, type, file.size(path) / bytes)
}

x <- new(
  "dgCMatrix",
  i = read_array("rows", "integer", 4),
  p = read_array("starts", "integer", 4),
  x = read_array("values", "double", 8),
  Dim = as.integer(job$shape)
)
if (length(x@x) > prod(dim(x)) / 2) {
  x <- as.matrix(x)
}
arguments <- c(list(x = x, y = read_array("y", "double", 8)), job$arguments)
is_cv <- !is.null(arguments$foldid)
cat("loaded\n")
flush(stdout())
seconds <- system.time(fit <- do.call(if (is_cv) cv.glmnet else glmnet, arguments))[["elapsed"]]

result <- list(seconds = seconds, scores = fit$cvm, errors = fit$cvsd)
if (is_cv) {
  fit <- fit$glmnet.fit
}
weights <- Matrix::summary(if (is.list(fit$beta)) do.call(rbind, fit$beta) else fit$beta)
result <- c(result, list(lambdas = fit$lambda, intercepts = c(fit$a0)), as.list(weights))
jsonlite::write_json(result, file.path(folder, "result.json"), digits = I(17))
