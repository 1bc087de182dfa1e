package org.sparsel1.spark;

import java.util.function.Supplier;

/** The fastest of several runs. */
record Timed<T>(T result, double seconds) {
  static <T> Timed<T> best(int repeats, Supplier<T> work) {
    Timed<T> best = null;
    for (int k = 0; k < repeats; k++) {
      System.gc();
      long start = System.nanoTime();
      Timed<T> run = new Timed<>(work.get(), (System.nanoTime() - start) / 1e9);
      best = best == null || run.seconds < best.seconds ? run : best;
    }
    return best;
  }
}
