written <- function(lines, connection = file, extension = "") {
  path <- tempfile("größe", fileext = extension)
  opened <- connection(path, "w")
  writeLines(lines, opened)
  close(opened)
  path
}

test_that("an index is the same column in every file", {
  train <- read_libsvm(written(c("yes 0:1 7:2", "no 3:1")))
  expect_equal(train$y, factor(c("yes", "no")))
  expect_equal(train$x[1, c("0", "7")], c(`0` = 1, `7` = 2))
  fit <- sparsel1(train$x, c(5, 1), alpha = 0, lambda = 1)
  test <- read_libsvm(written(c("0 3:1 5000000000:4", "0 3:1")))
  expect_equal(plain(predict(fit, test$x)), rep(predict(fit, train$x)[2], 2))
  expect_error(read_libsvm(written("")), "no rows")
  expect_error(read_libsvm(written("1 1:x")), ":1: ")
})

test_that("compressed files are read whole, or refused", {
  for (kind in list(list(gzfile, ".gz"), list(bzfile, ".bz2"), list(xzfile, ".xz"))) {
    path <- written(readLines(spam_file), kind[[1]], kind[[2]])
    expect_equal(read_libsvm(path), spam)
    writeBin(readBin(path, "raw", file.size(path) - 5000), path)
    expect_error(read_libsvm(path), "cut short")
  }
})

test_that("the command scores a model by its columns' names", {
  cv <- cv.sparsel1(
    iris_x,
    factor(iris$Species, rev(levels(iris$Species))),
    family = "multinomial",
    lambda = c(0.1, 0.01)
  )
  model <- write_model(cv, tempfile(), s = "lambda.min")
  table <- tempfile()
  write.csv(iris[5:1], table, row.names = FALSE)
  expect_equal(
    command("predict", model, table),
    plain(predict(cv, iris_x, "lambda.min", type = "class"))
  )
  expect_equal(
    predict(read_model(model), iris, "response"),
    drop(predict(cv, iris_x, "lambda.min", type = "response"))
  )
  expect_equal(as.numeric(read_model(model)$summary$lambda), 0.01)
})

test_that("the command scores a model by its features' numbers", {
  fit <- sparsel1(spam$x[, 57:1], spam$y, "binomial", nlambda = 5)
  model <- write_model(fit, tempfile(), s = fit$lambda[3])
  expected <- plain(predict(fit, spam$x, fit$lambda[3], "response"))
  expect_equal(as.numeric(command("predict", model, spam_file)), expected)
  expect_equal(predict(read_model(model), spam$x, "response"), expected)
  expect_error(write_model(fit, model, s = 0.0123), "one of the fitted penalties")
})

test_that("R scores the command's model of a table", {
  table <- tempfile(fileext = ".csv")
  model <- tempfile()
  write.csv(iris, table, row.names = FALSE)
  command("train", table, "--target", "Sepal.Length", "--loss", "squared", "-q", "-o", model)
  expect_equal(predict(read_model(model), iris), as.numeric(command("predict", model, table)))
  expect_true(any(startsWith(names(coef(read_model(model))), "Species=")))
  expect_output(print(read_model(model)), "converged +true")
})

test_that("the package has the library's version", {
  expect_equal(sparsel1:::native("version"), as.character(packageVersion("sparsel1")))
})
