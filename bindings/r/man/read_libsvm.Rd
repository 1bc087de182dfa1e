\name{read_libsvm}
\alias{read_libsvm}
\title{Read a LIBSVM file}
\description{Reads lines such as \code{1 3:0.5 17:2} into a sparse matrix.}
\usage{read_libsvm(file)}
\arguments{\item{file}{A path. Names that end in \code{.gz}, \code{.bz2} or \code{.xz} are unpacked.}}
\details{
Columns are named by their indices, and none is shifted, so files of different widths agree in
\code{predict}. If the range of the indices is huge, only those that occur get a column.
}
\value{
A list of the \code{dgCMatrix} \code{x} and the labels \code{y}, which are a factor if they are words.
\code{weights} and \code{offset} are \code{NULL} unless the file has them.
}
\source{The example's Spambase data is by Hopkins, Reeber, Forman and Suermondt, under CC BY 4.0.}
\examples{
spam <- read_libsvm(system.file("extdata", "spambase-train.svm", package = "sparsel1"))
dim(spam$x)
table(spam$y)
}
