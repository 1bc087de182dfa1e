test_that("fits and learners go on in a new process, bit for bit", {
  first <- 1:437
  learner <- sparsel1_learner(lambda = 1e-3)
  begun <- update(learner, spam$x[first, ], spam$y[first])
  cv <- cv.sparsel1(mpg ~ ., mtcars)
  later <- in_new_process(
    list(begun = begun, cv = cv, x = spam$x[-first, 57:1], y = spam$y[-first]),
    {
      list(
        coef(update(begun, x, y)),
        predict(cv, mtcars),
        read_model(write_model(cv, tempfile()))$bytes
      )
    }
  )
  expect_identical(later[[1]], coef(update(learner, spam$x, spam$y)))
  expect_identical(later[[2]], predict(cv, mtcars))
  expect_identical(later[[3]], read_model(write_model(cv, tempfile()))$bytes)
})

# A release saved this file, so never rewrite it.
test_that("objects of format 1 still predict, export and learn", {
  stored <- readRDS("format1.rds")
  expect_equal(predict(stored$cv, mtcars), stored$predictions)
  expect_output(print(summary(stored$cv)), "32 rows")
  written <- read_model(write_model(stored$fit, tempfile()))
  expect_equal(unname(coef(written)), closed_form, tolerance = 1e-5)
  expect_equal(coef(stored$model), coef(written))
  expect_equal(plain(coef(update(stored$learner, eight_x, eight_y))), stored$learned)
})

test_that("a learner's model is the command's", {
  learner <- update(sparsel1_learner(solver = "truncated-gradient"), spam$x, spam$y)
  theirs <- tempfile()
  command("train", spam_file, "--solver", "truncated-gradient", "-q", "-o", theirs)
  expect_equal(coef(read_model(write_model(learner, tempfile()))), coef(read_model(theirs)))
  expect_output(print(learner), "Rows learned: 3450")
})

test_that("a learner takes new numbered columns, and refuses a new class", {
  learner <- update(sparsel1_learner(classes = 0:1), cbind(`2` = 1), 1)
  learner <- update(learner, cbind(`9` = 1), 0)
  expect_equal(sign(coef(learner)[-1, 1]), c(`2` = 1, `9` = -1))
  expect_error(update(learner, cbind(`9` = 1), 2), "unknown class '2'")
})

test_that("Ctrl-C stops a fit, keeps what it has learned, and leaves R working", {
  outcome <- in_new_process(list(x = spam$x, y = spam$y), {
    press_ctrl_c <- function(progress) {
      if (!grepl("iteration [0-9]{1,3} ", conditionMessage(progress))) {
        tools::pskill(Sys.getpid(), tools::SIGINT)
      }
    }
    caught <- tryCatch(
      interrupt = class,
      withCallingHandlers(
        sparsel1(x, y, "binomial", solver = "ftrl", passes = 1e6, trace.it = 1),
        message = press_ctrl_c
      )
    )
    list(caught[1], interrupted_fit()$df > 0, sparsel1(x, y, "binomial", lambda = 0.1)$converged)
  })
  expect_equal(outcome, list("interrupt", TRUE, TRUE))
})

test_that("Ctrl-C stops a load and a cross-validation, which keeps its finished penalties", {
  outcome <- in_new_process(list(x = spam$x, y = spam$y), {
    press_ctrl_c <- function(...) tools::pskill(Sys.getpid(), tools::SIGINT)
    rows <- tempfile()
    system2("mkfifo", rows)
    # The pipe opens once the reader runs.
    feed <- sprintf("exec >%s; kill -INT %d; yes 1 1:1 | head -n 9000000", rows, Sys.getpid())
    system2("sh", c("-c", shQuote(feed)), wait = FALSE, stderr = FALSE)
    load <- tryCatch(read_libsvm(rows), interrupt = class)
    cv <- tryCatch(
      interrupt = class,
      withCallingHandlers(
        cv.sparsel1(x, y, family = "binomial", nlambda = 5000, trace.it = 1),
        message = press_ctrl_c
      )
    )
    sparsel1(mpg ~ ., mtcars)
    list(load[1], cv[1], length(interrupted_fit()$cvm) %in% 1:4999)
  })
  expect_equal(outcome, list("interrupt", "interrupt", TRUE))
})

test_that("mclapply works after a threaded fit", {
  fit <- function(...) {
    coef(cv.sparsel1(spam$x, spam$y, family = "binomial", nlambda = 5, foldid = 1:3450 %% 3))
  }
  expected <- fit()
  expect_identical(parallel::mclapply(1:2, fit, mc.cores = 2), list(expected, expected))
})
