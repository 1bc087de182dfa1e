\name{selection}
\alias{selection}
\title{Selection probabilities}
\description{
For each column in a model, the share of the folds, or of the stabilized solver's bursts, that chose
it. It tells how firmly a column is chosen, and is not a p-value.
}
\usage{selection(object, s = NULL)}
\arguments{
\item{object}{A cross-validation, or a fit with \code{solver = "stabilized"}.}
\item{s}{One of the fitted penalties. For a cross-validation the default is \code{"lambda.1se"}.}
}
\value{A named vector, greatest first.}
\examples{
selection(cv.sparsel1(mpg ~ ., mtcars), s = "lambda.min")
}
