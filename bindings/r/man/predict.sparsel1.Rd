\name{predict.sparsel1}
\alias{predict.sparsel1}
\alias{coef.sparsel1}
\alias{predict.cv.sparsel1}
\alias{coef.cv.sparsel1}
\title{Predictions and coefficients}
\description{Gives a fit's predictions or coefficients at one or more penalties.}
\usage{
\method{predict}{sparsel1}(object, newx = NULL, s = NULL,
  type = c("link", "response", "coefficients", "nonzero", "class"),
  exact = FALSE, newoffset = NULL, newdata = NULL, ...)
\method{coef}{sparsel1}(object, s = NULL, ...)
\method{predict}{cv.sparsel1}(object, newx = NULL, s = c("lambda.1se", "lambda.min"), ...)
\method{coef}{cv.sparsel1}(object, s = c("lambda.1se", "lambda.min"), ...)
}
\arguments{
\item{object}{A fit, or a cross-validation.}
\item{newx, newdata}{The rows: a matrix, a data frame, or a vector for one row.}
\item{s}{The penalties. The default is all that were fitted.}
\item{type}{The linear predictor, the mean or probability, the coefficients, the positions of those
  that are not zero, or the class.}
\item{exact}{Whether to fit \code{s} anew, by evaluating the fit's call again.}
\item{newoffset}{The rows' offsets, if the fit had them outside a formula.}
\item{\dots}{With \code{exact}, arguments that replace the call's, such as \code{x} and \code{y}.}
}
\details{
Between two fitted penalties, coefficients are interpolated. Outside them, \code{s} is an error unless
\code{exact} is set, or all coefficients are zero already. A refit whose data has changed is an error too.

Columns are matched by name if both the fit and the rows have names, and only those in use are needed.
If the names are whole numbers, as from \code{\link{read_libsvm}}, an absent column counts as zero.

A factor level that a formula's fit has not seen is taken as the first level, with a warning. A row
with a missing value gives \code{NA}.
}
\value{
A matrix with a column for each penalty, which is sparse for coefficients. The multinomial family
gives an array of rows by classes by penalties, or a list of coefficients by class.
}
\examples{
fit <- sparsel1(mpg ~ ., mtcars, lambda = c(2, 1))
predict(fit, head(mtcars, 3), s = 1.5)
coef(fit, s = 0.1, exact = TRUE)
}
