\name{plot.sparsel1}
\alias{plot.sparsel1}
\alias{plot.cv.sparsel1}
\title{Plot a path, a training trace or a cross-validation}
\description{
Plots the coefficients along a path, the solver's progress, or the held-out score. The top axis shows
the number of columns in use. Of a large model, the 500 largest coefficients are drawn.
}
\usage{
\method{plot}{sparsel1}(x, xvar = c("norm", "lambda", "dev", "iteration", "seconds"),
  label = FALSE, ...)
\method{plot}{cv.sparsel1}(x, sign.lambda = 1, ...)
}
\arguments{
\item{x}{A fit, or a cross-validation.}
\item{xvar}{The horizontal axis. The first three give the path, and the last two the training trace.}
\item{label}{Whether to name the lines.}
\item{sign.lambda}{-1 turns the axis round.}
\item{\dots}{Graphical parameters.}
}
\value{\code{x}, invisibly.}
\examples{
plot(sparsel1(mpg ~ ., mtcars), xvar = "lambda", label = TRUE)
plot(sparsel1(mpg ~ ., mtcars, lambda = 0.5, solver = "lbfgs-star", thresh = 0.01), "iteration")
plot(cv.sparsel1(mpg ~ ., mtcars))
}
