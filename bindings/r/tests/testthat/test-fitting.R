test_that("the second level is the event, whatever the labels and their order", {
  for (y in list(
    eight_y,
    eight_y == 1,
    2 * eight_y - 1,
    factor(eight_y, labels = c("z", "a")),
    c("no", "sí")[eight_y + 1]
  )) {
    expect_equal(
      plain(coef(fit_eight(eight_x[8:1, , drop = FALSE], rev(y)))),
      closed_form,
      tolerance = 1e-4
    )
  }
})

test_that("every kind of matrix gives the same fit", {
  expected <- coef(sparsel1(cars_x, mtcars$mpg))
  sparse <- Matrix(cars_x, sparse = TRUE)
  for (x in list(sparse, as(sparse, "TsparseMatrix"), Matrix(cars_x, sparse = FALSE), mtcars[-1])) {
    expect_equal(coef(sparsel1(x, mtcars$mpg)), expected)
  }
})

test_that("a dgCMatrix is not copied in R", {
  x <- rsparsematrix(2000, 2000, 0.25)
  y <- rnorm(2000)
  before <- gc(reset = TRUE)[2, "used"]
  sparsel1(x, y, lambda = 1)
  expect_lt(gc()[2, "max used"] - before, length(x@x) / 2)
})

test_that("each solver learns, and set.seed governs its orderings", {
  x <- log1p(spam$x)
  for (solver in c("lbfgs-star", "truncated-gradient", "ftrl", "stabilized")) {
    run <- function(seed) {
      set.seed(seed)
      lambda <- if (solver != "stabilized") 1e-3
      # LBFGS* stalls just above the optimum here, and warns of that.
      quietly <- if (solver == "lbfgs-star") suppressWarnings else identity
      quietly(sparsel1(x, spam$y, "binomial", solver = solver, lambda = lambda))
    }
    expect_gt(mean(predict(run(1), x, type = "class") == spam$y), 0.85)
    expect_identical(coef(run(1)), coef(run(1)))
    expect_equal(identical(coef(run(1)), coef(run(2))), solver == "lbfgs-star")
  }
})

test_that("an online solver takes several penalties and its own options", {
  fit <- sparsel1(
    log1p(spam$x),
    spam$y,
    "binomial",
    solver = "ftrl",
    lambda = c(1e-4, 0.05),
    passes = 2
  )
  expect_lt(fit$df[1], fit$df[2])
  expect_equal(max(fit$trace[, "iteration"]), 2 * nrow(spam$x))
})

test_that("selection probabilities come from folds and from bursts", {
  set.seed(1)
  shares <- selection(cv.sparsel1(cars_x, mtcars$mpg, nfolds = 8))
  expect_equal(shares[["wt"]], 1)
  expect_equal(8 * shares, round(8 * shares))
  expect_true(all(selection(sparsel1(spam$x, spam$y, "binomial", solver = "stabilized")) > 0))
  expect_error(selection(fit_eight()), "only cv.sparsel1")
})

test_that("dfmax ends the path", {
  expect_equal(max(sparsel1(cars_x, mtcars$mpg, dfmax = 3)$df), 3)
})

test_that("a fit that has not converged warns, and every penalty keeps its place", {
  arguments <- list(spam$x, spam$y, family = "binomial", maxit = 1, thresh = 1e-12)
  expect_warning(one <- do.call(sparsel1, c(arguments, lambda = 1e-3)), "raise maxit")
  expect_equal(read_model(write_model(one, tempfile()))$summary$termination, "iteration-limit")
  expect_warning(fit <- do.call(sparsel1, c(arguments, list(lambda = 0.1 / 1:20))), "of 20 fits")
  expect_length(fit$converged, 20)
  expect_output(print(fit), "Converged")
  expect_warning(
    expect_warning(do.call(cv.sparsel1, c(arguments, nlambda = 3)), "on folds"),
    "of 3 fits"
  )
})

test_that("a wrong argument is an error that names it", {
  y <- mtcars$mpg
  expect_error(sparsel1(cars_x, y, lamda = 1), "no argument 'lamda'; did you mean 'lambda'")
  expect_error(cv.sparsel1(cars_x, y, n_folds = 3), "did you mean 'nfolds'")
  expect_error(sparsel1(mpg ~ ., mtcars, standardise = FALSE), "did you mean 'standardize'")
  expect_error(predict(fit_eight(), eight_x, lambda = 1), "no argument 'lambda'")
  expect_error(sparsel1(cars_x, y, passes = 2), "'passes' does not apply")
  expect_error(
    sparsel1(cars_x, y, solver = "ftrl", standardize = TRUE),
    "'standardize' does not apply"
  )
  expect_error(sparsel1(cars_x, y, "cox"), "'family' must be")
  expect_error(sparsel1(cars_x, y, binomial("probit")), "link probit")
  expect_error(sparsel1(cars_x, y, relax = TRUE), "relaxed")
  expect_error(sparsel1(cars_x, y, alpha = 2), "'alpha' must be from 0 to 1")
  expect_error(sparsel1(cars_x, y, penalty.factor = 1:3), "each of the 10 columns")
})

test_that("bad data is an error that names the place", {
  expect_error(sparsel1(replace(cars_x, 35, NA), mtcars$mpg), "row 3, column 'disp'")
  expect_error(sparsel1(replace(cars_x, 35, Inf), mtcars$mpg), "row 3, feature 2")
  expect_error(sparsel1(cars_x, replace(mtcars$mpg, 4, NA)), "'y' has a missing value in row 4")
  expect_error(sparsel1(cars_x, 1:3), "3 values, but 'x' has 32 rows")
  expect_error(sparsel1(iris, iris$Sepal.Length), "not numbers: 'Species'")
  expect_error(sparsel1(iris_x, iris$Species), "set 'family'")
  expect_error(sparsel1(iris_x, iris$Species, "binomial"), "needs two classes")
})
