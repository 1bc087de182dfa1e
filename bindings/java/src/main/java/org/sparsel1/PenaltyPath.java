package org.sparsel1;

import java.util.Arrays;
import org.sparsel1.internal.Handle;
import org.sparsel1.internal.Native;

/** Models from the strongest penalty to the weakest. It is immutable. */
public final class PenaltyPath implements AutoCloseable {
  private final Handle handle;

  PenaltyPath(Handle handle) {
    this.handle = handle;
  }

  /** Returns the number of steps. */
  public int size() {
    return (int) Native.sl1_path_size(handle);
  }

  /** Returns a step's model, with a summary of its own. It outlives the path until it is closed. */
  public Model model(int step) {
    return new Model(Native.sl1_path_model(handle, step));
  }

  /** Returns each step's penalty. */
  public double[] lambdas() {
    return field("lambda");
  }

  /** Returns each step's number of non-zero weights. */
  public long[] nonzeros() {
    return Arrays.stream(field("nonzeros")).mapToLong(count -> (long) count).toArray();
  }

  /** Returns the share of the empty model's loss that each step has removed. */
  public double[] explained() {
    return field("explained");
  }

  /** Returns {@link Termination#FINISHED} unless the path was cut short. */
  public Termination termination() {
    return summary().termination();
  }

  /** Frees the native memory. */
  @Override
  public void close() {
    handle.close();
  }

  Report summary() {
    return Report.take(Native.sl1_path_summary(handle));
  }

  double[] field(String name) {
    double[] values = new double[size()];
    Native.sl1_path_copy_field(handle, name, values);
    return values;
  }
}
