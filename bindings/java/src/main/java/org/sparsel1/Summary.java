package org.sparsel1;

import java.util.OptionalDouble;

/**
 * How a fit went. One that has not converged is no error, so look at {@link #warning}.
 *
 * @param warning what went wrong and what to do about it; empty if nothing did
 * @param c 1 / (lambda times the rows' total weight); infinite without a penalty
 * @param estimatedError of the objective, relative, from the batch solvers
 * @param progressiveLoss from the online learners: each row's loss just before it was learned
 */
public record Summary(
    Termination termination,
    String warning,
    Loss loss,
    Solver solver,
    double lambda,
    double c,
    double objective,
    OptionalDouble estimatedError,
    OptionalDouble progressiveLoss,
    long nonzeros,
    long iterations,
    long rows) {

  static Summary of(Report report) {
    return new Summary(
        report.termination(),
        report.text("warning"),
        OptionValues.choice(Loss.class, report.text("loss")),
        OptionValues.choice(Solver.class, report.text("solver")),
        report.number("lambda"),
        report.optional("c").orElse(Double.POSITIVE_INFINITY),
        report.number("objective"),
        report.optional("estimated_error"),
        report.optional("progressive_loss"),
        report.count("nonzeros"),
        report.count("iterations"),
        report.count("rows"));
  }

  /** Returns whether a batch solver met its tolerance. The online learners aim at none. */
  public boolean converged() {
    return termination == Termination.CONVERGED;
  }
}
