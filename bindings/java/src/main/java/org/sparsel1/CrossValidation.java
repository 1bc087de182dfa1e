package org.sparsel1;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A path that was fitted on all rows, with each step's score on held-out rows.
 *
 * @param best the step with the best score
 * @param simplest the strongest penalty within one standard error of the best
 * @param chosen one of those two, as the option {@code choose} says
 */
public record CrossValidation(
    PenaltyPath path, Metric metric, List<Score> scores, int best, int simplest, int chosen)
    implements AutoCloseable {

  /** One penalty's result over the folds. */
  public record Score(double mean, double standardError, int unconvergedFolds) {}

  static CrossValidation of(PenaltyPath path) {
    double[] means = path.field("score");
    double[] errors = path.field("standard_error");
    double[] unconverged = path.field("unconverged_folds");
    Report summary = path.summary();
    return new CrossValidation(
        path,
        OptionValues.choice(Metric.class, summary.text("metric")),
        IntStream.range(0, means.length)
            .mapToObj(step -> new Score(means[step], errors[step], (int) unconverged[step]))
            .toList(),
        (int) summary.count("best"),
        (int) summary.count("simplest"),
        (int) summary.count("chosen"));
  }

  /** Returns the chosen model. It outlives this result until it is closed. */
  public Model model() {
    return path.model(chosen);
  }

  /** Frees the native memory. */
  @Override
  public void close() {
    path.close();
  }
}
