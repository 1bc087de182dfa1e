library(testthat)
library(sparsel1)

test_check("sparsel1")
