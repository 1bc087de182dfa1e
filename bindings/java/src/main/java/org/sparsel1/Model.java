package org.sparsel1;

import static org.sparsel1.internal.NativeConstants.SL1_FLOAT32;
import static org.sparsel1.internal.NativeConstants.SL1_FLOAT64;
import static org.sparsel1.internal.NativeConstants.SL1_INT32;
import static org.sparsel1.internal.NativeConstants.SL1_INT64;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.sparsel1.internal.Handle;
import org.sparsel1.internal.Native;

/**
 * A linear model. It is immutable, and any number of threads may share one without locks.
 *
 * <p>Scoring a row from arrays allocates nothing. Features that the model lacks count as zero. Use
 * after {@link #close} throws IllegalStateException.
 */
public final class Model implements AutoCloseable, Serializable {
  private static final long serialVersionUID = 1;

  final transient Handle handle;
  private final transient List<String> classes;

  Model(Handle handle) {
    this.handle = handle;
    classes =
        LongStream.range(0, Native.sl1_model_num_classes(handle))
            .mapToObj(position -> Native.sl1_model_class(handle, position))
            .toList();
  }

  /** Loads a model from any of sparsel1's interfaces, or from LIBLINEAR. */
  public static Model load(Path path) throws IOException {
    return new Model(Native.sl1_model_load(path));
  }

  /** Loads a model from the rest of a stream. */
  public static Model load(InputStream stream) throws IOException {
    return fromBytes(stream.readAllBytes());
  }

  /** Loads a model from the contents of its file. */
  public static Model fromBytes(byte[] bytes) {
    return new Model(Native.sl1_model_parse(bytes));
  }

  /** Saves the model. Whatever happens, the file is afterwards the old one or the new one. */
  public void save(Path path) throws IOException {
    Native.sl1_model_save(handle, path);
  }

  /** Writes the model to a stream, which stays open. */
  public void save(OutputStream stream) throws IOException {
    stream.write(toBytes());
  }

  /** Returns the contents of the model's file. */
  public byte[] toBytes() {
    return Native.sl1_model_serialize(handle);
  }

  /**
   * Returns a file for another program, or throws IllegalArgumentException if it cannot say this.
   */
  public byte[] export(ExportFormat format) {
    return Native.sl1_model_export(handle, (String) OptionValues.normalize(format), null);
  }

  /** Returns how the fit went. */
  public Summary summary() {
    return Summary.of(Report.take(Native.sl1_model_summary(handle)));
  }

  /** Returns the options that were given, as they would be typed. */
  public Map<String, String> options() {
    return Collections.unmodifiableMap(Report.take(Native.sl1_model_options(handle)).fields());
  }

  /** Returns the classes, or none for regression. Of two, the second is the positive one. */
  public List<String> classes() {
    return classes;
  }

  /** Returns the number of sets of weights: 1, or else one for each class. */
  public int numOutputs() {
    return (int) Native.sl1_model_num_outputs(handle);
  }

  /** Returns the intercept of a model with one output. */
  public double intercept() {
    return intercept(onlyOutput());
  }

  /** Returns one output's intercept. */
  public double intercept(int output) {
    return Native.sl1_model_intercept(handle, output);
  }

  /** Returns the non-zero weights of a model with one output, in order of feature. */
  public List<Coefficient> coefficients() {
    return coefficients(onlyOutput());
  }

  /** Returns one output's non-zero weights, in order of feature. */
  public List<Coefficient> coefficients(int output) {
    int count = Math.toIntExact(Native.sl1_model_num_nonzeros(handle, output));
    long[] features = new long[count];
    double[] weights = new double[count];
    double[] shares = new double[count];
    Native.sl1_model_copy_weights(handle, output, features, weights);
    Native.sl1_model_copy_selection(handle, output, shares);
    return IntStream.range(0, count)
        .mapToObj(k ->
            new Coefficient(
                features[k],
                Native.sl1_model_feature_name(handle, features[k]),
                weights[k],
                Double.isNaN(shares[k]) ? OptionalDouble.empty() : OptionalDouble.of(shares[k])))
        .toList();
  }

  /** Reads a file for this model. A table's columns are matched by name and encoded as before. */
  public Dataset read(Path path, Purpose purpose) throws IOException {
    return read(path, purpose, ReadOptions.defaults());
  }

  /** Reads a file for this model, with options. */
  public Dataset read(Path path, Purpose purpose, ReadOptions options) throws IOException {
    return Reading.read(path, options, purpose, handle);
  }

  /** Reads a stream of up to 2 GB for this model. */
  public Dataset read(InputStream text, Purpose purpose, ReadOptions options) throws IOException {
    return Reading.read(text, options, purpose, handle);
  }

  /** Returns the positive class's probability for a row's non-zeros. */
  public double predictProbability(int[] features, double[] values) {
    return predict(Prediction.PROBABILITY, features, values);
  }

  /**
   * Returns the positive class's probability for a record; see {@link #predict(Prediction, Map)}.
   */
  public double predictProbability(Map<String, ?> record) {
    return predictRecord(Prediction.PROBABILITY, record, new double[0]);
  }

  /** Returns the class for a row's non-zeros. */
  public String predictClass(int[] features, double[] values) {
    return classes.get((int) predict(Prediction.CLASS, features, values));
  }

  /** Returns the class for a record; see {@link #predict(Prediction, Map)}. */
  public String predictClass(Map<String, ?> record) {
    return classes.get((int) predictRecord(Prediction.CLASS, record, new double[0]));
  }

  /** Returns each row's class. */
  public List<String> predictClasses(Dataset data) {
    return Arrays.stream(predict(Prediction.CLASS, data))
        .mapToObj(position -> classes.get((int) position))
        .toList();
  }

  /** Returns the single result for a row's non-zeros. */
  public double predict(Prediction kind, int[] features, double[] values) {
    return Native.sl1_model_predict_row(
        handle,
        kind.code,
        SL1_INT32,
        features,
        features.length,
        SL1_FLOAT64,
        values,
        values.length,
        0,
        null,
        0);
  }

  /** Returns the single result for a row of floats. */
  public double predict(Prediction kind, int[] features, float[] values) {
    return Native.sl1_model_predict_row(
        handle,
        kind.code,
        SL1_INT32,
        features,
        features.length,
        SL1_FLOAT32,
        values,
        values.length,
        0,
        null,
        0);
  }

  /** Returns the single result for a row with 64-bit features. */
  public double predict(Prediction kind, long[] features, double[] values) {
    return Native.sl1_model_predict_row(
        handle,
        kind.code,
        SL1_INT64,
        features,
        features.length,
        SL1_FLOAT64,
        values,
        values.length,
        0,
        null,
        0);
  }

  /** Returns the single result for a row whose value j is that of feature j, from 0. */
  public double predict(Prediction kind, double[] dense) {
    return Native.sl1_model_predict_dense_row(
        handle, kind.code, SL1_FLOAT64, dense, dense.length, 0, null, 0);
  }

  /**
   * Scores the first {@code length} entries of arrays that may be reused, with an offset added to
   * the margin, into an array of {@link #numResults} numbers.
   */
  public void predict(
      Prediction kind,
      int[] features,
      double[] values,
      int length,
      double offset,
      double[] results) {
    Objects.checkFromIndexSize(0, length, Math.min(features.length, values.length));
    Native.sl1_model_predict_row(
        handle,
        kind.code,
        SL1_INT32,
        features,
        length,
        SL1_FLOAT64,
        values,
        length,
        offset,
        results,
        checkedLength(results));
  }

  /** Does the same for 64-bit features. */
  public void predict(
      Prediction kind,
      long[] features,
      double[] values,
      int length,
      double offset,
      double[] results) {
    Objects.checkFromIndexSize(0, length, Math.min(features.length, values.length));
    Native.sl1_model_predict_row(
        handle,
        kind.code,
        SL1_INT64,
        features,
        length,
        SL1_FLOAT64,
        values,
        length,
        offset,
        results,
        checkedLength(results));
  }

  /**
   * Returns the results for a table's columns and their cells, or for features' names and values. A
   * cell may be text, a number, a LocalDate, or null if it is missing.
   */
  public double[] predict(Prediction kind, Map<String, ?> record) {
    double[] results = new double[numResults(kind)];
    predictRecord(kind, record, results);
    return results;
  }

  /** Returns {@link #numResults} numbers for each row, row after row. It uses all cores. */
  public double[] predict(Prediction kind, Dataset data) {
    double[] results = new double[Math.toIntExact(data.numRows() * numResults(kind))];
    Native.sl1_model_predict(handle, kind.code, data.handle, 0, results);
    return results;
  }

  /**
   * Returns how many results a row has, or throws IllegalArgumentException if none of this kind.
   */
  public int numResults(Prediction kind) {
    return (int) Native.sl1_model_num_results(handle, kind.code);
  }

  /** Measures the model on labelled rows. */
  public Metrics evaluate(Dataset data) {
    return Metrics.of(Report.take(Native.sl1_model_evaluate(handle, data.handle, 0)));
  }

  /** Frees the native memory once no call is using it. Otherwise the garbage collector does. */
  @Override
  public void close() {
    handle.close();
  }

  private double predictRecord(Prediction kind, Map<String, ?> record, double[] results) {
    String[] names = record.keySet().toArray(String[]::new);
    String[] cells =
        Arrays.stream(names)
            .map(name -> Objects.toString(record.get(name), ""))
            .toArray(String[]::new);
    return Native.sl1_model_predict_record(handle, kind.code, names, cells, results);
  }

  // Natively, an empty array means that the result is returned instead.
  private static int checkedLength(double[] results) {
    Objects.checkIndex(0, results.length);
    return results.length;
  }

  private int onlyOutput() {
    if (numOutputs() > 1) {
      throw new IllegalStateException("the model has weights for each class; name the output");
    }
    return 0;
  }

  private Object writeReplace() {
    return new Saved(toBytes());
  }

  private record Saved(byte[] file) implements Serializable {
    private Object readResolve() {
      return fromBytes(file);
    }
  }
}
