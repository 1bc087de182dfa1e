\name{summary.sparsel1}
\alias{summary.sparsel1}
\alias{summary.cv.sparsel1}
\alias{tidy.sparsel1}
\alias{tidy.cv.sparsel1}
\alias{glance.sparsel1}
\alias{glance.cv.sparsel1}
\alias{tidy}
\alias{glance}
\title{Summaries and tidy tables}
\description{
\code{summary} describes the model at one penalty. \code{tidy} and \code{glance} are broom's generics.
}
\usage{
\method{summary}{sparsel1}(object, s = min(object$lambda), ...)
\method{summary}{cv.sparsel1}(object, s = "lambda.1se", ...)
\method{tidy}{sparsel1}(x, return_zeros = FALSE, ...)
\method{tidy}{cv.sparsel1}(x, ...)
\method{glance}{sparsel1}(x, ...)
\method{glance}{cv.sparsel1}(x, ...)
}
\arguments{
\item{object, x}{A fit, or a cross-validation.}
\item{s}{One of the fitted penalties.}
\item{return_zeros}{Whether to list coefficients that are zero.}
\item{\dots}{Not used.}
}
\value{
\code{tidy} has a row for each coefficient at each penalty, or for each penalty's held-out score.
\code{glance} has one row.
}
\examples{
cv <- cv.sparsel1(mpg ~ ., mtcars)
summary(cv)
head(tidy(cv$sparsel1.fit))
glance(cv)
}
