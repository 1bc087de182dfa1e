package org.sparsel1;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.sparsel1.internal.Handle;
import org.sparsel1.internal.Native;

/**
 * Learns a batch at a time, by {@link Solver#FTRL} or {@link Solver#TRUNCATED_GRADIENT}. The same
 * rows in the same order give the same bits, however they are cut into batches and checkpoints.
 * Calls from several threads take turns.
 */
public final class OnlineLearner implements AutoCloseable, Serializable {
  private static final long serialVersionUID = 1;

  private final transient Handle handle;

  /** Makes one that has learned nothing. */
  public OnlineLearner(Options options) {
    this(create(options, null));
  }

  /** Makes one that begins with the weights of a model. */
  public OnlineLearner(Options options, Model start) {
    this(create(options, start.handle));
  }

  private OnlineLearner(Handle handle) {
    this.handle = handle;
  }

  private static Handle create(Options options, Handle start) {
    try (Handle given = options.toNative()) {
      return Native.sl1_learner_create(given, start);
    }
  }

  /** Goes on from a checkpoint. */
  public static OnlineLearner load(Path checkpoint) throws IOException {
    return new OnlineLearner(Native.sl1_learner_load(checkpoint, null));
  }

  /** Goes on from the contents of a checkpoint. */
  public static OnlineLearner fromBytes(byte[] checkpoint) {
    return new OnlineLearner(Native.sl1_learner_parse(checkpoint, null));
  }

  /** Learns each row once, in order. If a label is refused, nothing has been learned. */
  public void partialFit(Dataset batch) {
    Native.sl1_learner_partial_fit(handle, batch.handle);
  }

  /** Makes as many passes as the options say. An interrupt keeps what has been learned. */
  public void train(Dataset data, Consumer<Progress> listener) {
    finish(Native.sl1_start_training(handle, data.handle), listener);
  }

  /**
   * Learns from an uncompressed file, and returns the reader's warnings. LIBSVM and Vowpal Wabbit
   * text take memory that does not grow with the file.
   */
  public List<String> train(Path path, ReadOptions options, Consumer<Progress> listener)
      throws IOException {
    try (Handle given = options.toNative()) {
      return finish(Native.sl1_start_training_on_file(handle, path, given), listener);
    }
  }

  /** Returns the model so far. Taking it changes nothing. */
  public Model snapshot() {
    return new Model(Native.sl1_learner_snapshot(handle));
  }

  /** Saves a checkpoint. Whatever happens, the file is afterwards the old one or the new one. */
  public void save(Path checkpoint) throws IOException {
    Native.sl1_learner_save(handle, checkpoint);
  }

  /** Returns the contents of a checkpoint. */
  public byte[] toBytes() {
    return Native.sl1_learner_serialize(handle);
  }

  /** Frees the native memory once no call is using it. */
  @Override
  public void close() {
    handle.close();
  }

  private static List<String> finish(Handle started, Consumer<Progress> listener) {
    Report report = Jobs.finish(started, listener, job -> Report.take(Native.sl1_job_report(job)));
    return report.text("warnings").lines().toList();
  }

  private Object writeReplace() {
    return new Saved(toBytes());
  }

  private record Saved(byte[] checkpoint) implements Serializable {
    private Object readResolve() {
      return fromBytes(checkpoint);
    }
  }
}
