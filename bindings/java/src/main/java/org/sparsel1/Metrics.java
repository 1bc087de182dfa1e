package org.sparsel1;

import java.util.OptionalDouble;

/** The measures that a model's loss allows. Each honours the rows' weights. */
public record Metrics(
    long rows,
    OptionalDouble accuracy,
    OptionalDouble auc,
    OptionalDouble logLoss,
    OptionalDouble rmse,
    OptionalDouble deviance) {

  static Metrics of(Report report) {
    return new Metrics(
        report.count("rows"),
        report.optional("accuracy"),
        report.optional("auc"),
        report.optional("log_loss"),
        report.optional("rmse"),
        report.optional("deviance"));
  }
}
