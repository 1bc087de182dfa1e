\name{cv.sparsel1}
\alias{cv.sparsel1}
\alias{cv.sparsel1.default}
\alias{cv.sparsel1.formula}
\title{Choose the penalty by cross-validation}
\description{Fits a path on all rows, and scores each of its penalties on held-out rows.}
\usage{
cv.sparsel1(x, ...)

\method{cv.sparsel1}{default}(x, y, weights = NULL, offset = NULL, lambda = NULL,
  type.measure = c("default", "mse", "deviance", "class", "auc", "mae"),
  nfolds = 10, foldid = NULL, keep = FALSE, parallel = FALSE, grouped = TRUE, ...)

\method{cv.sparsel1}{formula}(formula, data, weights, subset, na.action, offset,
  foldid, contrasts = NULL, ...)
}
\arguments{
\item{x, y, weights, offset, lambda, formula, data, subset, na.action, contrasts, \dots}{As in
  \code{\link{sparsel1}}. The solver has to be \code{"auto"} or \code{"lbfgs-star"}.}
\item{type.measure}{The score. The default is the deviance, or \code{"mse"} for the gaussian family.}
\item{nfolds}{How many folds to draw. After \code{set.seed} they are those of \code{cv.glmnet}.}
\item{foldid}{Each row's fold, instead.}
\item{keep}{Whether to return \code{foldid}, and the held-out linear predictors as \code{fit.preval}.}
\item{parallel}{Has no effect, since folds share the fit's threads.}
\item{grouped}{Standard errors are between folds, so \code{FALSE} needs folds of one row.}
}
\details{
Every fold is fitted at the very penalties of the path. \code{cv.glmnet} does that when \code{lambda}
is given, and otherwise interpolates, so its scores then differ a little.
}
\value{
An object of the class \code{"cv.sparsel1"}:
\item{lambda, cvm, cvsd, cvlo, cvup, nzero}{Each penalty's mean score, its standard error, the mean
  less and plus that, and the number of columns in use.}
\item{lambda.min, lambda.1se, index}{The best penalty, the greatest within one standard error of it,
  and their positions.}
\item{sparsel1.fit}{The path on all rows.}
\item{unconverged.folds}{For each penalty, how many folds have not converged.}
}
\examples{
set.seed(1)
cv <- cv.sparsel1(type ~ ., transform(mtcars, type = am == 1, am = NULL),
                  family = "binomial", type.measure = "class", nfolds = 4)
cv
coef(cv, s = "lambda.min")
}
