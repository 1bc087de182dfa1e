package org.sparsel1;

/** Why a fit or a path ended. */
public enum Termination {
  /** The estimated error is within the tolerance. */
  CONVERGED,
  /** It reached {@code maxIterations}. */
  ITERATION_LIMIT,
  /** It reached {@code timeLimit}. */
  TIME_LIMIT,
  /** The thread was interrupted. */
  CANCELLED,
  /** The solver could make no more progress. */
  STALLED,
  /** An online learner made its passes, or a path came to its end. */
  FINISHED
}
