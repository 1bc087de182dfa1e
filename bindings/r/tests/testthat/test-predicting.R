fit <- sparsel1(cars_x, mtcars$mpg)

test_that("a penalty beyond the path is an error or an exact refit", {
  x <- eight_x
  short <- sparsel1(x, eight_y, "binomial", lambda = c(0.125, 0.1), standardize = FALSE)
  expect_error(coef(short, s = 1 / 16), "outside the fitted penalties")
  expect_equal(plain(coef(short, s = 1 / 16, exact = TRUE)), closed_form, tolerance = 1e-4)
  expect_error(coef(fit_eight(), s = 0.1), "outside")
  expect_equal(plain(coef(fit, s = 1e6)), c(mean(mtcars$mpg), numeric(10)))
  x <- 2 * x
  expect_error(coef(short, s = 1 / 16, exact = TRUE), "data has changed")
  expect_equal(
    plain(coef(short, s = 1 / 16, exact = TRUE, x = eight_x)),
    closed_form,
    tolerance = 1e-4
  )
})

test_that("new columns are matched by name", {
  expected <- predict(fit, cars_x, s = 1)
  expect_equal(predict(fit, cbind(extra = 1, cars_x[, 10:1]), s = 1), expected)
  expect_equal(predict(fit, newdata = cbind(mtcars, note = "a"), s = 1), expected)
  expect_equal(predict(fit, Matrix(cars_x[, c("hp", "wt", "cyl")], sparse = TRUE), s = 1), expected)
  expect_equal(plain(predict(fit, cars_x[3, ], s = 1)), expected[3])
  expect_error(predict(fit, cars_x[, -5], s = 1), "lacks the column 'wt'")
  expect_error(predict(fit, unname(cars_x[, -5])), "9 columns, but the fit has 10")
  expect_error(predict(fit, cbind(cars_x, wt = 0)), "several columns are named 'wt'")
})

test_that("each type of prediction has glmnet's shape", {
  expect_equal(
    predict(fit, s = c(10, 1), type = "nonzero"),
    list(s1 = integer(), s2 = c(1L, 3L, 5L))
  )
  three <- sparsel1(iris_x, iris$Species, "multinomial", lambda = c(0.1, 0.01))
  shares <- predict(three, iris_x[c(1, 150), ], type = "response")
  expect_equal(dim(shares), c(2, 3, 2))
  expect_equal(sum(shares), 4)
  expect_equal(plain(predict(three, iris_x[c(1, 150), ], 0.01, "class")), c("setosa", "virginica"))
  expect_named(coef(three), levels(iris$Species))
})

test_that("an offset is demanded again", {
  shifted <- fit_eight(offset = rep(1, 8))
  expect_error(predict(shifted, eight_x), "needs 'newoffset'")
  expect_equal(
    predict(shifted, eight_x, type = "response", newoffset = rep(1, 8))[1],
    0.625,
    tolerance = 1e-4
  )
})

test_that("an unpenalised formula is glm's", {
  data <- transform(warpbreaks, hours = 1 + seq_along(breaks) %% 3, dose = sin(seq_along(breaks)))
  data$dose[5] <- NA
  formula <- breaks ~ wool * tension + poly(hours, 2) + dose + offset(log(hours))
  ours <- sparsel1(
    formula,
    data,
    hours,
    subset = breaks > 12,
    family = poisson,
    lambda = 0,
    thresh = 1e-14
  )
  theirs <- glm(formula, poisson, data, hours, subset = breaks > 12)
  expect_equal(coef(ours)[, 1], coef(theirs), tolerance = 1e-5)
  expect_equal(c(deviance(ours), nobs(ours)), c(deviance(theirs), nobs(theirs)))
  expect_equal(predict(ours, data[1:6, ])[, 1], predict(theirs, data[1:6, ]), tolerance = 1e-5)
  expect_error(predict(ours, data[-5]), "lacks the column 'dose'")
  expect_equal(plain(update(ours, . ~ dose - 1)$a0), 0)
})

test_that("factors with many levels, and new or missing levels, are handled", {
  data <- data.frame(y = sin(1:400), town = paste0("t", 1:400 %% 80), size = cos(1:400))
  cv <- cv.sparsel1(y ~ ., data, foldid = 1:400 %% 3, lambda = c(0.1, 0.01))
  new <- data.frame(town = c("t0", "elsewhere", NA), size = 1)
  expect_warning(predicted <- predict(cv, new, s = 0.01), "new level 'elsewhere'")
  expect_equal(plain(predicted), c(predicted[1], predicted[1], NA))
  expect_equal(
    coef(cv, s = 0.02, exact = TRUE),
    coef(sparsel1(y ~ ., data, lambda = 0.02), s = 0.02)
  )
})

test_that("results print and plot", {
  cv <- cv.sparsel1(
    Species ~ .,
    iris,
    family = "multinomial",
    nlambda = 10,
    lambda.min.ratio = 0.01
  )
  expect_output(print(fit), "Df +%Dev +Lambda")
  expect_output(print(cv), "Multinomial Deviance")
  expect_output(print(summary(cv)), "Held-out.*virginica +Petal.Width")
  expect_equal(tidy(cv)$estimate, cv$cvm)
  expect_equal(glance(cv)$lambda.1se, cv$lambda.1se)
  pages <- tempfile()
  pdf(paste0(pages, "%d"), onefile = FALSE)
  for (xvar in c("norm", "lambda", "dev", "iteration", "seconds")) {
    plot(fit, xvar, label = TRUE, main = "Cars")
  }
  plot(cv)
  plot(cv$sparsel1.fit)
  dev.off()
  expect_length(Sys.glob(paste0(pages, "*")), 9)
})
