package org.sparsel1;

import java.util.Optional;
import java.util.concurrent.CancellationException;

/** The thread was interrupted during long work. Its interrupt flag is still set. */
public final class CancelledException extends CancellationException {
  private static final long serialVersionUID = 1;

  private final transient Object partial;

  /** Makes one that carries what had been finished, which may be null. */
  public CancelledException(Object partial) {
    super("the work was cancelled");
    this.partial = partial;
  }

  /**
   * Returns the best {@link Model} so far, or the finished steps of a {@link PenaltyPath} or a
   * {@link CrossValidation}, if the work had got that far.
   */
  public <T> Optional<T> partialResult(Class<T> type) {
    return Optional.ofNullable(partial).filter(type::isInstance).map(type::cast);
  }
}
