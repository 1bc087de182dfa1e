skip_if_not_installed("glmnet")
skip_if_not_installed("MASS")

boston_x <- as.matrix(MASS::Boston[-14])
problems <- list(
  gaussian = list(x = boston_x, y = MASS::Boston$medv),
  binomial = list(x = as.matrix(MASS::Pima.tr[-8]), y = MASS::Pima.tr$type),
  poisson = list(x = model.matrix(Days ~ .^2, MASS::quine)[, 2:9], y = MASS::quine$Days),
  multinomial = list(x = state.x77[, c(1:3, 6)], y = state.region)
)

settings_for <- function(x) {
  p <- ncol(x)
  list(
    defaults = list(),
    elastic = list(alpha = 0.3),
    ridge = list(alpha = 0),
    unscaled = list(standardize = FALSE),
    origin = list(intercept = FALSE, alpha = 0.5),
    weights = list(weights = seq_len(nrow(x)) %% 4),
    offset = list(offset = sin(seq_len(nrow(x)))),
    factors = list(penalty.factor = c(0, 3, rep(1, p - 3), Inf)),
    exclude = list(exclude = 2, penalty.factor = seq_len(p)),
    limits = list(lower.limits = -0.05, upper.limits = c(0.01, rep(Inf, p - 1))),
    grid = list(nlambda = 20, lambda.min.ratio = 0.05),
    given = list(lambda = c(0.01, 0.1, 0.03)),
    single = list(lambda = 0.02)
  )
}

for (family in names(problems)) {
  settings <- settings_for(problems[[family]]$x)
  # glmnet's multinomial offsets are matrices, and it leaves unpenalised weights uncentred.
  if (family == "multinomial") {
    settings[c("offset", "factors")] <- NULL
  }
  for (name in names(settings)) {
    test_that(paste("the same call gives glmnet's numbers:", family, name), {
      arguments <- c(problems[[family]], family = family, settings[[name]])
      ours <- do.call(sparsel1, arguments)
      control <- list(thresh = 1e-13, maxit = 1e7)
      theirs <- suppressWarnings(do.call(glmnet::glmnet, c(arguments, list(control = control))))
      steps <- seq_len(min(length(ours$lambda), length(theirs$lambda)))
      # A path ends when it gains next to nothing, which differs by a little.
      if (!name %in% c("factors", "limits")) {
        expect_lte(abs(length(ours$lambda) - length(theirs$lambda)), 2)
      }
      expect_equal(ours$lambda[steps], theirs$lambda[steps], tolerance = 1e-4)
      expect_equal(ours$nulldev, theirs$nulldev, tolerance = 1e-6)
      expect_equal(ours$dev.ratio[steps], theirs$dev.ratio[steps], tolerance = 2e-3)
      s <- theirs$lambda[ceiling(length(steps) / 2)] * if (length(steps) > 1) 0.98 else 1
      predicted <- lapply(
        list(ours, theirs),
        predict,
        arguments$x,
        s,
        "response",
        newoffset = arguments$offset
      )
      expect_equal(predicted[[1]], predicted[[2]], tolerance = 1e-3, ignore_attr = "dimnames")
      if (family != "multinomial") {
        expect_equal(coef(ours, s)[, 1], coef(theirs, s)[, 1], tolerance = 1e-3)
      }
    })
  }
}

test_that("a sparse matrix with empty columns gives glmnet's numbers", {
  x <- cbind(spam$x, Matrix(0, nrow(spam$x), 9))
  arguments <- list(x, spam$y, "binomial", penalty.factor = rep(1:3, 22), lambda = 0.01)
  expect_equal(
    plain(coef(do.call(sparsel1, arguments))),
    plain(coef(do.call(glmnet::glmnet, c(arguments, list(control = list(thresh = 1e-13)))))),
    tolerance = 1e-3
  )
})

measures <- list(
  gaussian = c("mse", "mae"),
  binomial = c("deviance", "class", "auc", "mse", "mae"),
  poisson = c("deviance", "mse"),
  multinomial = c("deviance", "class", "mae")
)

for (family in names(measures)) {
  for (measure in measures[[family]]) {
    test_that(paste("one seed gives cv.glmnet's folds and scores:", family, measure), {
      run <- function(method, ...) {
        set.seed(1)
        suppressWarnings(method(
          problems[[family]]$x,
          problems[[family]]$y,
          family = family,
          type.measure = measure,
          nfolds = 5,
          lambda = 0.2 / 2^(0:5),
          weights = 1 + seq_along(problems[[family]]$y) %% 2,
          keep = TRUE,
          ...
        ))
      }
      ours <- run(cv.sparsel1, thresh = 1e-12)
      theirs <- run(glmnet::cv.glmnet, control = list(thresh = 1e-12))
      fields <- c("foldid", "cvm", "cvsd", "lambda.min", "lambda.1se", "name", "index")
      expect_equal(ours[fields], theirs[fields], tolerance = 1e-3, ignore_attr = "dimnames")
      if (family != "multinomial") {
        expect_equal(
          ours$fit.preval,
          unname(theirs$fit.preval),
          tolerance = 1e-3,
          ignore_attr = "classnames"
        )
        expect_equal(ours$nzero, theirs$nzero)
      }
    })
  }
}

test_that("tidy gives broom's table for glmnet", {
  skip_if_not_installed("broom")
  fits <- list(
    sparsel1(boston_x, MASS::Boston$medv, lambda = 3:1, thresh = 1e-13),
    glmnet::glmnet(boston_x, MASS::Boston$medv, lambda = 3:1, control = list(thresh = 1e-13))
  )
  expect_equal(broom::tidy(fits[[1]]), broom::tidy(fits[[2]]), tolerance = 1e-4, ignore_attr = TRUE)
  expect_equal(nrow(tidy(fits[[1]], return_zeros = TRUE)), 42)
  expect_equal(broom::glance(fits[[1]])$nulldev, fits[[2]]$nulldev)
})
