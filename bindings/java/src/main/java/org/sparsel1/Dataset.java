package org.sparsel1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.sparsel1.internal.Elements;
import org.sparsel1.internal.Handle;
import org.sparsel1.internal.Native;

/** Rows with their labels and weights. It is immutable, and any number of threads may share one. */
public final class Dataset implements AutoCloseable {
  final Handle handle;

  Dataset(Handle handle) {
    this.handle = handle;
  }

  /**
   * Reads CSV, TSV, ARFF, LIBSVM, Vowpal Wabbit or MatrixMarket text, to train on. For a model to
   * score a table, use {@link Model#read}.
   */
  public static Dataset read(Path path) throws IOException {
    return read(path, ReadOptions.defaults());
  }

  /** Reads a file to train on, with options such as a table's target. */
  public static Dataset read(Path path, ReadOptions options) throws IOException {
    return Reading.read(path, options, Purpose.TRAINING, null);
  }

  /** Reads a stream of up to 2 GB to train on. */
  public static Dataset read(InputStream text, ReadOptions options) throws IOException {
    return Reading.read(text, options, Purpose.TRAINING, null);
  }

  /**
   * Starts a dataset whose row i has the entries from {@code offsets[i]} up to {@code offsets[i +
   * 1]}. A feature is any number from 0. Features may be unsorted, and repeated ones are added up.
   */
  public static Builder csr(int[] offsets, int[] features, double[] values) {
    return csr(IntBuffer.wrap(offsets), IntBuffer.wrap(features), DoubleBuffer.wrap(values));
  }

  /** Starts a dataset from compressed rows of floats. */
  public static Builder csr(int[] offsets, int[] features, float[] values) {
    return csr(IntBuffer.wrap(offsets), IntBuffer.wrap(features), FloatBuffer.wrap(values));
  }

  /** Starts a dataset from compressed rows with 64-bit features. */
  public static Builder csr(long[] offsets, long[] features, double[] values) {
    return csr(LongBuffer.wrap(offsets), LongBuffer.wrap(features), DoubleBuffer.wrap(values));
  }

  /**
   * Starts a dataset from what remains of any buffers: of ints or longs for the first two, and of
   * floats or doubles for the values. Direct buffers save a copy.
   */
  public static Builder csr(Buffer offsets, Buffer features, Buffer values) {
    return new Builder(() ->
        Native.sl1_dataset_from_csr(
            Elements.of(offsets), Elements.of(features), Elements.of(values)));
  }

  /** Starts a dataset from compressed columns. Rows and features count from 0. */
  public static Builder csc(long numRows, Buffer offsets, Buffer rows, Buffer values) {
    return new Builder(() ->
        Native.sl1_dataset_from_csc(
            numRows, 0, Elements.of(offsets), Elements.of(rows), Elements.of(values)));
  }

  /** Starts a dataset from one row after another. Column j is feature j, from 0. */
  public static Builder dense(long numRows, long numColumns, double[] values) {
    return dense(numRows, numColumns, DoubleBuffer.wrap(values));
  }

  /** Starts a dataset from one row after another, in a buffer of floats or doubles. */
  public static Builder dense(long numRows, long numColumns, Buffer values) {
    return new Builder(() ->
        Native.sl1_dataset_from_dense(
            numRows, numColumns, 0, Native.SL1_ROW_MAJOR, Elements.of(values)));
  }

  /** Returns the number of rows. */
  public long numRows() {
    return Native.sl1_dataset_num_rows(handle);
  }

  /** Returns the number of non-zero values. */
  public long numNonzeros() {
    return Native.sl1_dataset_num_nonzeros(handle);
  }

  /** Returns the numbers that {@code sparsel1 inspect} shows, under the same names. */
  public Map<String, String> describe() {
    return Collections.unmodifiableMap(Report.take(Native.sl1_dataset_describe(handle)).fields());
  }

  /** Returns what the reader guessed or passed over, such as which column is the target. */
  public List<String> warnings() {
    return Native.sl1_dataset_warnings(handle).lines().toList();
  }

  /** Frees the native memory once no call is using it. */
  @Override
  public void close() {
    handle.close();
  }

  /** Adds one label, weight or offset for each row. The arrays are read by {@link #build}. */
  public static final class Builder {
    private final Supplier<Handle> features;
    private final Map<Integer, UnaryOperator<Handle>> additions = new TreeMap<>();

    private Builder(Supplier<Handle> features) {
      this.features = features;
    }

    /** Sets the labels. Of two classes, the greater is the positive one. */
    public Builder labels(double[] labels) {
      return numbers(Native.SL1_LABELS, DoubleBuffer.wrap(labels));
    }

    /** Sets labels that are whole numbers. */
    public Builder labels(int[] labels) {
      return numbers(Native.SL1_LABELS, IntBuffer.wrap(labels));
    }

    /** Sets labels that are words. Those that differ only in letter case are one. */
    public Builder labels(String[] labels) {
      additions.put(Native.SL1_LABELS, data -> Native.sl1_dataset_with_labels(data, labels));
      return this;
    }

    /** Sets how much each row counts. */
    public Builder weights(double[] weights) {
      return numbers(Native.SL1_WEIGHTS, DoubleBuffer.wrap(weights));
    }

    /** Sets what is added to each row's margin. */
    public Builder offsets(double[] offsets) {
      return numbers(Native.SL1_OFFSETS, DoubleBuffer.wrap(offsets));
    }

    /** Copies the arrays into a dataset, or throws IllegalArgumentException if they disagree. */
    public Dataset build() {
      Handle data = features.get();
      for (UnaryOperator<Handle> addition : additions.values()) {
        try (Handle before = data) {
          data = addition.apply(before);
        }
      }
      return new Dataset(data);
    }

    private Builder numbers(int role, Buffer values) {
      additions.put(role, data -> Native.sl1_dataset_with_numbers(data, role, Elements.of(values)));
      return this;
    }
  }
}
