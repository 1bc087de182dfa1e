package org.sparsel1;

/** Data, a model or a checkpoint that cannot be used. The message names the place and the cause. */
public final class DataException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** Makes one with this message. */
  public DataException(String message) {
    super(message);
  }
}
