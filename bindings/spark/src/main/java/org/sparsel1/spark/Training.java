package org.sparsel1.spark;

import java.util.List;

/**
 * How a fit went on the cluster. Penalties that were fitted together share one.
 *
 * @param rounds one for each Spark job
 * @param objectiveHistory after each iteration; empty for penalties that were fitted together
 */
public record Training(List<Round> rounds, List<Double> objectiveHistory) {
  /**
   * One pass over the rows.
   *
   * @param requestBytes broadcast to every executor
   * @param replyBytes of the summed reply; no task's own is larger
   */
  public record Round(long requestBytes, long replyBytes, double seconds) {}
}
