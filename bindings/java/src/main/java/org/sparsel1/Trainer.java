package org.sparsel1;

import java.util.Objects;
import java.util.function.Consumer;
import org.sparsel1.internal.Handle;
import org.sparsel1.internal.Native;

/**
 * Fits models. It is immutable, and any number of threads may share one.
 *
 * <pre>{@code
 * try (Dataset data = Dataset.read(Path.of("train.svm"));
 *     Model model = new Trainer(Options.builder().c(1).build()).fit(data)) {
 *   model.save(Path.of("model.json"));
 * }
 * }</pre>
 *
 * <p>Interrupting the thread ends a call with a {@link CancelledException}. Options that conflict
 * throw IllegalArgumentException, and rows that cannot be learned throw {@link DataException}.
 */
public final class Trainer {
  private final Options options;
  private final Consumer<Progress> listener;

  /** Makes one with the default options. */
  public Trainer() {
    this(Options.defaults());
  }

  /** Makes one with these options. */
  public Trainer(Options options) {
    this(options, Jobs.NO_LISTENER);
  }

  private Trainer(Options options, Consumer<Progress> listener) {
    this.options = Objects.requireNonNull(options);
    this.listener = Objects.requireNonNull(listener);
  }

  /**
   * Returns a trainer that reports to the listener, on the thread that called it. An exception from
   * the listener stops the work, and reaches the caller.
   */
  public Trainer withListener(Consumer<Progress> listener) {
    return new Trainer(options, listener);
  }

  /** Fits one model, by any solver. */
  public Model fit(Dataset data) {
    return fitFrom(data, null);
  }

  /** Fits one model, from the weights of another. */
  public Model fit(Dataset data, Model start) {
    return fitFrom(data, start.handle);
  }

  private Model fitFrom(Dataset data, Handle start) {
    try (Handle given = options.toNative()) {
      return Jobs.finish(
          Native.sl1_start_fit(data.handle, given, start),
          listener,
          job -> new Model(Native.sl1_job_model(job)));
    }
  }

  /** Fits one penalty after another: those of {@code cs} or {@code lambdas}, or else a grid. */
  public PenaltyPath fitPath(Dataset data) {
    try (Handle given = options.toNative()) {
      return Jobs.finish(
          Native.sl1_start_path(data.handle, given),
          listener,
          job -> new PenaltyPath(Native.sl1_job_path(job)));
    }
  }

  /** Chooses the penalty, on folds that are drawn from the seed with classes spread evenly. */
  public CrossValidation crossValidate(Dataset data) {
    return crossValidate(data, new int[0]);
  }

  /** Chooses the penalty, given a number for each row's fold. */
  public CrossValidation crossValidate(Dataset data, int[] folds) {
    try (Handle given = options.toNative()) {
      return Jobs.finish(
          Native.sl1_start_cross_validation(data.handle, given, folds, 0),
          listener,
          job -> CrossValidation.of(new PenaltyPath(Native.sl1_job_path(job))));
    }
  }

  /**
   * Fits so many orderings of four fifths of the rows, and compares the features that they keep.
   */
  public Stability measureStability(Dataset data, int orderings) {
    try (Handle given = options.toNative()) {
      Report report =
          Jobs.finish(
              Native.sl1_start_stability(data.handle, null, given, orderings),
              listener,
              job -> Report.take(Native.sl1_job_report(job)));
      return new Stability(
          report.optional("kappa"), report.number("nonzeros"), report.number("error"));
    }
  }
}
