package org.sparsel1;

import java.util.function.Consumer;
import java.util.function.Function;
import org.sparsel1.internal.Handle;
import org.sparsel1.internal.Native;

/** Waits for native jobs, so that listeners run on the caller's thread and an interrupt cancels. */
final class Jobs {
  static final Consumer<Progress> NO_LISTENER = progress -> {};

  private static final int POLL_MILLISECONDS = 10;

  private Jobs() {}

  static <T> T finish(Handle job, Consumer<Progress> listener, Function<Handle, T> result) {
    try (job) {
      double[] records = new double[64 * Native.SL1_PROGRESS_WIDTH];
      boolean ended = false;
      while (!Thread.currentThread().isInterrupted()) {
        long count = Native.sl1_job_take_progress(job, records);
        for (int at = 0; at < count * Native.SL1_PROGRESS_WIDTH; at += Native.SL1_PROGRESS_WIDTH) {
          listener.accept(
              new Progress(
                  (long) records[at],
                  records[at + 1],
                  records[at + 2],
                  (long) records[at + 3],
                  (long) records[at + 4]));
        }
        boolean hasMore = count * Native.SL1_PROGRESS_WIDTH == records.length;
        if (ended && !hasMore) {
          return result.apply(job);
        }
        ended = Native.sl1_job_wait(job, hasMore ? 0 : POLL_MILLISECONDS) != 0;
      }
      Native.sl1_job_cancel(job);
      throw new CancelledException(result.apply(job));
    }
  }
}
