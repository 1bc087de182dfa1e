\name{write_model}
\alias{write_model}
\alias{read_model}
\alias{predict.sparsel1_model}
\title{Model files for the command, Java and C#}
\description{Writes one model as the file that every interface of sparsel1 loads, or reads such a file.}
\usage{
write_model(object, file, s = NULL, by_name = TRUE)
read_model(file)
\method{predict}{sparsel1_model}(object, newx, type = c("link", "response", "class"), ...)
}
\arguments{
\item{object}{A fit, a cross-validation, a learner, or a model from a file.}
\item{file}{A path. \code{read_model} also takes LIBLINEAR's models.}
\item{s}{One of the fitted penalties. For a cross-validation the default is \code{"lambda.1se"}.}
\item{by_name}{Whether to keep the names of the columns.}
\item{newx}{A matrix or a data frame.}
\item{type}{The linear predictor, the mean or probability, or the class.}
\item{\dots}{Not used.}
}
\details{
With names, the model scores CSV files and records that have those columns, and a missing number
becomes the column's mean. A formula's columns are those of its model matrix. Without names, column j
is feature j, from 1, as in a LIBSVM file. Columns that are named by whole numbers keep those numbers.
}
\value{\code{read_model} gives a model for \code{predict}, \code{coef} and \code{print}.}
\examples{
file <- write_model(cv.sparsel1(mpg ~ ., mtcars), tempfile(fileext = ".json"))
model <- read_model(file)
coef(model)
predict(model, head(mtcars, 3))
}
