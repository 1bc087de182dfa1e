\name{sparsel1_learner}
\alias{sparsel1_learner}
\alias{update.sparsel1_learner}
\title{Learn a batch at a time}
\description{
An online learner takes each row once, in order. The same rows give the same model however they are
cut into batches, also across \code{saveRDS}. \code{coef}, \code{predict} and
\code{\link{write_model}} use the model so far.
}
\usage{
sparsel1_learner(family = "binomial", solver = "ftrl", lambda = NULL, alpha = 1,
  intercept = TRUE, classes = NULL, ...)

\method{update}{sparsel1_learner}(object, x, y, weights = NULL, ...)
}
\arguments{
\item{family}{\code{"binomial"} or \code{"gaussian"}.}
\item{solver}{\code{"ftrl"} or \code{"truncated-gradient"}.}
\item{lambda}{The penalty. The default is 5e-7.}
\item{alpha, intercept, x, y, weights}{As in \code{\link{sparsel1}}. Columns are matched by name to
  those of the first batch, and numbered columns may be new.}
\item{classes}{The two classes, with the event second. The default is the first batch's levels.}
\item{object}{A learner.}
\item{\dots}{For \code{sparsel1_learner}, the solver's options, such as \code{learning.rate}.}
}
\value{
A learner. \code{update} returns a new one and leaves its argument as it was, so each call copies the
learner's state; prefer few large batches.
}
\examples{
spam <- read_libsvm(system.file("extdata", "spambase-train.svm", package = "sparsel1"))
learner <- sparsel1_learner(lambda = 1e-3)
for (rows in split(sample(nrow(spam$x)), 1:5)) {
  learner <- update(learner, log1p(spam$x[rows, ]), spam$y[rows])
}
learner
mean(predict(learner, log1p(spam$x), type = "class") == spam$y)
}
