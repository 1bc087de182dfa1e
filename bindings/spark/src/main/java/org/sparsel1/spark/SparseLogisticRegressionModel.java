package org.sparsel1.spark;

import java.util.Arrays;
import org.apache.spark.ml.classification.ProbabilisticClassificationModel;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.MLReader;
import scala.Tuple3;

/** What {@link SparseLogisticRegression} fits. */
public final class SparseLogisticRegressionModel
    extends ProbabilisticClassificationModel<Vector, SparseLogisticRegressionModel>
    implements SparseModel<SparseLogisticRegressionModel> {
  private static final long serialVersionUID = 1;

  private final String uid;
  FittedModel fitted;
  private double[] labels;

  /** For Spark's reader. It has params, and nothing to predict with. */
  public SparseLogisticRegressionModel(String uid) {
    this(new Uid(uid));
  }

  private SparseLogisticRegressionModel(Uid uid) {
    this.uid = uid.text();
  }

  SparseLogisticRegressionModel(String uid, FittedModel fitted) {
    this(uid);
    fill(fitted);
  }

  /** Returns a reader of saved ones. */
  public static MLReader<SparseLogisticRegressionModel> read() {
    return ModelFolder.reader(
        SparseLogisticRegressionModel.class, SparseLogisticRegressionModel::fill);
  }

  /** Loads a saved one. */
  public static SparseLogisticRegressionModel load(String path) {
    return read().load(path);
  }

  @Override
  public String uid() {
    return Uid.of(uid);
  }

  @Override
  public int numFeatures() {
    return fitted.numFeatures();
  }

  @Override
  public int numClasses() {
    return 2;
  }

  @Override
  public Vector predictRaw(Vector features) {
    double margin = fitted.margin(features);
    return Vectors.dense(-margin, margin);
  }

  @Override
  public Vector raw2probabilityInPlace(Vector raw) {
    double[] values = ((DenseVector) raw).values();
    Arrays.setAll(values, k -> 1 / (1 + Math.exp(-values[k])));
    return raw;
  }

  @Override
  public double raw2prediction(Vector raw) {
    return isDefined(thresholds()) ? super.raw2prediction(raw) : labels[raw.argmax()];
  }

  @Override
  public double probability2prediction(Vector probability) {
    return labels[(int) super.probability2prediction(probability)];
  }

  @Override
  public SparseLogisticRegressionModel copy(ParamMap extra) {
    return copyValues(new SparseLogisticRegressionModel(uid, fitted), extra).setParent(parent());
  }

  /** Spark's own. Java refuses to inherit it, since two base classes differ on its type. */
  @Override
  @SuppressWarnings({"rawtypes", "unchecked"})
  public Tuple3 findSummaryModel() {
    return new Tuple3<>(this, getProbabilityCol(), getPredictionCol());
  }

  private void fill(FittedModel own) {
    fitted = own;
    labels = own.model().classes().stream().mapToDouble(Double::parseDouble).toArray();
  }
}
