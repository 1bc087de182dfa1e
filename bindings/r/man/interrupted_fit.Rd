\name{interrupted_fit}
\alias{interrupted_fit}
\title{What an interrupted call had finished}
\description{
Ctrl-C ends a fit as it ends any R code. This returns the penalties that the last such call had
finished, or a single fit's best model so far.
}
\usage{interrupted_fit()}
\value{A fit, a cross-validation, or \code{NULL}.}
\examples{
interrupted_fit()
}
