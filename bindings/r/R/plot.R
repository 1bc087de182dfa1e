# Calls `draw` with the defaults that the user's arguments leave.
draw_with <- function(draw, defaults, ...) {
  given <- list(...)
  do.call(draw, c(defaults[setdiff(names(defaults), names(given))], given))
}

colours <- function() unname(grDevices::palette.colors(8, "Okabe-Ito")[-5])

show_sizes <- function(positions, sizes) {
  ticks <- graphics::axTicks(1)
  nearest <- vapply(ticks, function(tick) which.min(abs(positions - tick)), 0)
  graphics::axis(3, ticks, sizes[nearest], tcl = NA)
}

plot.sparsel1 <- function(
  x,
  xvar = c("norm", "lambda", "dev", "iteration", "seconds"),
  label = FALSE,
  ...
) {
  xvar <- match.arg(xvar)
  if (xvar %in% colnames(x$trace)) {
    plot_trace(x$trace, xvar, ...)
    return(invisible(x))
  }
  if (all(x$df == 0)) {
    fail("every coefficient is zero, so there is no path to plot")
  }
  beta <- outputs_of(x)
  positions <- switch(
    xvar,
    norm = colSums(abs(any_weight(beta))),
    lambda = log(x$lambda),
    dev = x$dev.ratio
  )
  title <- c(norm = "L1 Norm", lambda = "Log Lambda", dev = "Fraction Deviance Explained")[[xvar]]
  for (output in seq_along(beta)) {
    plot_weights(
      x,
      beta[[output]],
      positions,
      label,
      c(title, paste(c("Coefficients", names(beta)[output]), collapse = ": ")),
      ...
    )
  }
  invisible(x)
}

# More lines than this would be slow to draw, and no easier to read.
most_lines <- 500

plot_weights <- function(fit, beta, positions, label, titles, ...) {
  sizes <- rowSums(abs(beta))
  shown <- sort(utils::head(order(-sizes), max(1, min(sum(sizes > 0), most_lines))))
  weights <- t(as.matrix(beta[shown, , drop = FALSE]))
  ends <- range(positions, finite = TRUE)
  last <- utils::tail(which(is.finite(positions)), 1)
  side <- if (positions[last] < positions[1]) 1 else 2
  if (label) {
    ends[side] <- ends[side] + 0.12 * (ends[side] - ends[-side])
  }
  draw_with(
    graphics::matplot,
    list(
      x = positions,
      y = weights,
      type = if (length(positions) > 1) "l" else "p",
      lty = 1,
      pch = 16,
      col = colours(),
      xlim = ends,
      xlab = titles[1],
      ylab = titles[2]
    ),
    ...
  )
  show_sizes(positions, diff(beta@p))
  if (label) {
    graphics::text(
      positions[last],
      weights[last, ],
      coefficient_names(fit, shown),
      pos = 2 * side,
      cex = 0.7,
      col = colours(),
      xpd = NA
    )
  }
}

plot_trace <- function(trace, xvar, ...) {
  before <- graphics::par(mfrow = c(1, 2))
  on.exit(graphics::par(before))
  # A new fit starts a new line.
  rows <- unlist(lapply(
    split(seq_len(nrow(trace)), cumsum(c(0, diff(trace[, "iteration"]) < 0))),
    c,
    NA
  ))
  common <- list(
    x = trace[rows, xvar],
    type = "l",
    xlab = xvar,
    col = colours()[c(5, 2)],
    lty = 1:2
  )
  draw_with(
    graphics::matplot,
    c(common, list(y = trace[rows, "objective"], ylab = "objective")),
    ...
  )
  draw_with(
    graphics::matplot,
    c(common, list(y = trace[rows, c("nonzeros", "active_features")], ylab = "features")),
    ...
  )
  graphics::legend("bottomright", c("non-zero", "active"), col = common$col, lty = 1:2, bty = "n")
}

plot.cv.sparsel1 <- function(x, sign.lambda = 1, ...) {
  positions <- sign.lambda * log(x$lambda)
  draw_with(
    graphics::plot,
    list(
      x = positions,
      y = x$cvm,
      type = "n",
      ylim = range(x$cvlo, x$cvup),
      xlab = if (sign.lambda < 0) "-Log Lambda" else "Log Lambda",
      ylab = x$name
    ),
    ...
  )
  graphics::segments(positions, x$cvlo, positions, x$cvup, col = "grey60")
  graphics::points(positions, x$cvm, pch = 20, col = colours()[6])
  graphics::abline(v = positions[x$index], lty = 3)
  show_sizes(positions, x$nzero)
  invisible(x)
}
