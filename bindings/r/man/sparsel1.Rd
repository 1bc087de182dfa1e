\name{sparsel1}
\alias{sparsel1}
\alias{sparsel1-package}
\alias{sparsel1.default}
\alias{sparsel1.formula}
\title{Fit a lasso or elastic-net path}
\description{
Fits a generalised linear model for a sequence of penalties. The arguments, the defaults and the
scaling are those of \code{glmnet}, so the same call gives the same numbers.
}
\usage{
sparsel1(x, ...)

\method{sparsel1}{default}(x, y, family = "gaussian", weights = NULL,
  offset = NULL, alpha = 1, nlambda = 100,
  lambda.min.ratio = if (nrow(x) < ncol(x)) 0.01 else 1e-4, lambda = NULL,
  standardize = TRUE, intercept = TRUE, thresh = NULL, dfmax = NULL, pmax = NULL,
  exclude = NULL, penalty.factor = 1, lower.limits = -Inf, upper.limits = Inf,
  maxit = NULL, trace.it = 0, solver = "auto", ...)

\method{sparsel1}{formula}(formula, data, weights, subset, na.action, offset,
  contrasts = NULL, ...)
}
\arguments{
\item{x}{A numeric matrix, a sparse matrix, or a data frame of numbers, without missing values. R
  makes no copy of a matrix of doubles or of a \code{dgCMatrix}; the solver builds its own compressed one.}
\item{y}{The response. Of two classes, the second factor level is the event.}
\item{family}{\code{"gaussian"}, \code{"binomial"}, \code{"poisson"} or \code{"multinomial"}, or a
  \code{\link{family}} of the first three with its default link.}
\item{weights}{How much each row counts.}
\item{offset}{A vector that is added to the linear predictor.}
\item{alpha}{The mix of the penalty: 1 is the lasso, and 0 is ridge.}
\item{nlambda, lambda.min.ratio}{The size of the default grid, and its least penalty as a share of
  its greatest. The path ends early once the fit no longer improves.}
\item{lambda}{The penalties to fit instead.}
\item{standardize}{Whether to penalise columns as if their standard deviation were 1. Coefficients
  are always in the original units. The online solvers do not standardise.}
\item{intercept}{Whether to fit an intercept, which is never penalised.}
\item{thresh}{The relative error of the objective to aim at. The default is 1e-6 up to 200,000
  non-zeros. Beyond that it is 1e-4, or 1e-3 for up to 16 given penalties.}
\item{dfmax, pmax}{The path ends before a model with more columns than either.}
\item{exclude}{Columns to leave out: positions, names, or a function of \code{x}, \code{y} and \code{weights}.}
\item{penalty.factor}{Multiplies each column's penalty, after scaling to a mean of 1. With 0 a column
  is unpenalised, and with \code{Inf} it is left out.}
\item{lower.limits, upper.limits}{Bounds on the coefficients, which have to allow 0.}
\item{maxit}{The most iterations for each penalty. The default is 10,000.}
\item{trace.it}{1 reports progress as messages.}
\item{solver}{\code{"auto"} and \code{"lbfgs-star"} find the optimum. \code{"truncated-gradient"} and
  \code{"ftrl"} make one pass over shuffled rows for each \code{lambda}. \code{"stabilized"} takes no
  penalty, and keeps the columns that hold up across orderings of the rows.}
\item{formula, data, subset, na.action, contrasts}{As in \code{\link{lm}}.}
\item{\dots}{The solvers' own options, with dots for the command's dashes: \code{threads},
  \code{time.limit}, \code{passes}, \code{learning.rate}, \code{period}, \code{paths} and others. An
  unknown one is an error, and so is one that the solver would ignore.}
}
\details{
The objective is the weighted mean of half the deviance, plus
\eqn{\lambda \sum_j p_j (\alpha |\beta_j| + (1 - \alpha) \beta_j^2 / 2)}{lambda * sum(p * (alpha * |beta| + (1 - alpha) / 2 * beta^2))}.

A fit uses \code{getOption("sparsel1.threads", 2)} threads, where 0 means all cores. It is plain R
data, so \code{saveRDS} and \code{mclapply} work. A fit that has not converged gives a warning.

Relaxed fits, the Cox and the multi-response families, the grouped multinomial penalty, multinomial
offsets, and a matrix as \code{y} are not available.
}
\value{
An object of the class \code{"sparsel1"}, with one element or column for each penalty in:
\item{a0, beta}{The intercepts, and a sparse matrix of coefficients. For the multinomial family they
  are a matrix and a list, by class.}
\item{lambda, df}{The penalty, and the number of columns in use.}
\item{dev.ratio}{The share of the null deviance, \code{nulldev}, that is explained.}
\item{converged}{Whether \code{thresh} was met; \code{NA} for the online solvers.}
\code{trace} is a matrix of the solver's progress: a row for each iteration of a single fit, or for
each model of a path.
}
\seealso{\code{\link{cv.sparsel1}}, \code{\link{predict.sparsel1}}, \code{\link{plot.sparsel1}},
\code{\link{write_model}}}
\examples{
fit <- sparsel1(as.matrix(mtcars[-1]), mtcars$mpg)
coef(fit, s = 1)

counts <- sparsel1(breaks ~ wool * tension, warpbreaks, family = "poisson", alpha = 0.5)
predict(counts, head(warpbreaks, 2), s = 0.5, type = "response")

# The adaptive lasso.
ridge <- coef(sparsel1(mpg ~ ., mtcars, alpha = 0, lambda = 1))[-1]
sparsel1(mpg ~ ., mtcars, penalty.factor = 1 / abs(ridge), nlambda = 5)
}
