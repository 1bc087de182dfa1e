# Matrices and responses, on their way into the core.

# A matrix of doubles or a dgCMatrix, which is the argument itself if it is one already.
as_features <- function(x, name = "x") {
  if (inherits(x, "dgCMatrix")) {
    return(x)
  }
  if (isS4(x) && methods::is(x, "sparseMatrix")) {
    return(methods::as(methods::as(methods::as(x, "dMatrix"), "generalMatrix"), "CsparseMatrix"))
  }
  as_doubles(x, name)
}

as_doubles <- function(x, name) {
  if (is.data.frame(x)) {
    others <- names(x)[!vapply(x, function(column) is.numeric(column) || is.logical(column), NA)]
    if (length(others) > 0) {
      fail("'", name, "' has columns that are not numbers: ", quoted(others), "; use a formula")
    }
  }
  if (!is.matrix(x)) {
    x <- as.matrix(or_else(x, ""))
  }
  if (!is.numeric(x) && !is.logical(x)) {
    fail("'", name, "' must be a numeric matrix")
  }
  if (!is.double(x)) {
    storage.mode(x) <- "double"
  }
  x
}

require_complete <- function(x) {
  if (!anyNA(if (is.matrix(x)) x else x@x)) {
    return()
  }
  place <- which(is.na(x), arr.ind = TRUE)[1, ]
  column <- if (is.null(colnames(x))) place[2] else quoted(colnames(x)[place[2]])
  fail(
    "'x' has a missing value in row ",
    place[1],
    ", column ",
    column,
    "; impute it, or use a formula, which leaves such rows out"
  )
}

# Column j is feature j. `per_row` may hold labels, weights and offsets.
new_dataset <- function(x, per_row = list()) {
  data <- if (is.matrix(x)) {
    native("dataset_from_dense", nrow(x), ncol(x), 1, constants$column_major, x)
  } else {
    native("dataset_from_csc", nrow(x), 1, x@p, x@i, x@x)
  }
  for (role in names(per_row)) {
    if (is.null(per_row[[role]])) {
      next
    }
    before <- data
    data <- native("dataset_with_numbers", before, constants$role[[role]], per_row[[role]])
    native("dataset_destroy", before)
  }
  data
}

one_per_row <- function(values, name, num_rows) {
  if (is.null(values)) {
    return(NULL)
  }
  if (NCOL(values) > 1) {
    fail("'", name, "' must be a vector, with one value for each row")
  }
  if (is.data.frame(values)) {
    values <- values[[1]]
  }
  if (length(values) != num_rows) {
    fail("'", name, "' has ", length(values), " values, but 'x' has ", num_rows, " rows")
  }
  if (anyNA(values)) {
    fail("'", name, "' has a missing value in row ", which(is.na(values))[1])
  }
  values
}

numbers_per_row <- function(values, name, num_rows) {
  values <- one_per_row(values, name, num_rows)
  if (is.null(values)) {
    return(NULL)
  }
  if (!is.numeric(values) && !is.logical(values)) {
    fail("'", name, "' must be numbers", if (name == "y") "; for classes, set 'family'")
  }
  as.double(values)
}

losses <- c(
  gaussian = "squared",
  binomial = "logistic",
  poisson = "poisson",
  multinomial = "multinomial"
)

has_classes <- function(family) family %in% c("binomial", "multinomial")

family_name <- function(family) {
  if (is.function(family)) {
    family <- family()
  }
  if (inherits(family, "family")) {
    links <- c(gaussian = "identity", binomial = "logit", poisson = "log")
    if (!isTRUE(links[family$family] == family$link)) {
      fail("the family ", family$family, " with the link ", family$link, " is not available")
    }
    return(family$family)
  }
  name <- names(losses)[pmatch(family[1], names(losses))]
  if (is.na(name)) {
    fail("'family' must be one of ", quoted(names(losses)), ", got ", quoted(family))
  }
  name
}

# Classes are labelled by their positions, so the second level is the event.
encode_response <- function(y, family, num_rows, classes = NULL) {
  if (is.null(y)) {
    fail("'y' is missing")
  }
  if (!has_classes(family)) {
    return(list(labels = numbers_per_row(y, "y", num_rows)))
  }
  y <- one_per_row(y, "y", num_rows)
  values <- unique(y)
  classes <- or_else(classes, levels(factor(values)))
  if (length(classes) < 2 || (family == "binomial" && length(classes) > 2)) {
    fail(
      "the family ",
      family,
      " needs two",
      if (family != "binomial") " or more",
      " classes, but 'y' has ",
      quoted(classes)
    )
  }
  positions <- match(as.character(values), classes)
  if (anyNA(positions)) {
    fail("'y' has the unknown class ", quoted(values[is.na(positions)]))
  }
  index <- if (is.factor(y)) match(unclass(y), unclass(values)) else match(y, values)
  list(labels = positions[index], classes = classes)
}

# Columns named by whole numbers are features by those numbers, as in a LIBSVM file.
are_numbered <- function(names) {
  is_number <- function(some) all(grepl("^[0-9]+$", some))
  length(names) > 0 && is_number(names[1]) && is_number(names)
}

# The position in `x` of each of the columns `used`, out of a fit's `count` columns with `names`.
# It is NA for a numbered column that is absent, and so zero.
match_columns <- function(x, names, count, used, argument = "newx") {
  given <- colnames(x)
  if (is.null(names) || is.null(given) || identical(names, given)) {
    if (ncol(x) != count) {
      fail("'", argument, "' has ", ncol(x), " columns, but the fit has ", count)
    }
    return(used)
  }
  wanted <- names[used]
  repeated <- intersect(wanted, c(given[duplicated(given)], names[duplicated(names)]))
  if (length(repeated) > 0) {
    fail("several columns are named ", quoted(repeated))
  }
  positions <- match(wanted, given)
  if (anyNA(positions) && !(are_numbered(wanted) && are_numbered(given))) {
    fail("'", argument, "' lacks the column ", quoted(wanted[is.na(positions)]))
  }
  positions
}
