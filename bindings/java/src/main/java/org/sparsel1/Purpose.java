package org.sparsel1;

import org.sparsel1.internal.Native;

/** What a table is read for. */
public enum Purpose {
  /** Rows without a target are left out. New levels become new features. */
  TRAINING(Native.SL1_FOR_TRAINING),
  /** Rows without a target are left out. */
  EVALUATING(Native.SL1_FOR_EVALUATING),
  /** Targets and weights are not looked at. */
  PREDICTING(Native.SL1_FOR_PREDICTING);

  final int code;

  Purpose(int code) {
    this.code = code;
  }
}
