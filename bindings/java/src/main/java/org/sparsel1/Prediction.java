package org.sparsel1;

import org.sparsel1.internal.Native;

/** What a model gives for a row. */
public enum Prediction {
  /** The positive class's probability or, with more than two classes, each class's. */
  PROBABILITY(Native.SL1_PROBABILITY),
  /** The class's position in {@link Model#classes}. */
  CLASS(Native.SL1_CLASS),
  /** The intercept plus the weighted sum, for each output. */
  MARGIN(Native.SL1_MARGIN),
  /** The expected value, for the squared and the Poisson loss. */
  MEAN(Native.SL1_MEAN);

  final int code;

  Prediction(int code) {
    this.code = code;
  }
}
