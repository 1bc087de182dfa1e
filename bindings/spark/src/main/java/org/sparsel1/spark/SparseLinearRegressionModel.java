package org.sparsel1.spark;

import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.regression.RegressionModel;
import org.apache.spark.ml.util.MLReader;

/** What {@link SparseLinearRegression} fits. */
public final class SparseLinearRegressionModel
    extends RegressionModel<Vector, SparseLinearRegressionModel>
    implements SparseModel<SparseLinearRegressionModel> {
  private static final long serialVersionUID = 1;

  private final String uid;
  FittedModel fitted;

  /** For Spark's reader. It has params, and nothing to predict with. */
  public SparseLinearRegressionModel(String uid) {
    this(new Uid(uid));
  }

  private SparseLinearRegressionModel(Uid uid) {
    this.uid = uid.text();
  }

  SparseLinearRegressionModel(String uid, FittedModel fitted) {
    this(uid);
    fill(fitted);
  }

  /** Returns a reader of saved ones. */
  public static MLReader<SparseLinearRegressionModel> read() {
    return ModelFolder.reader(SparseLinearRegressionModel.class, SparseLinearRegressionModel::fill);
  }

  /** Loads a saved one. */
  public static SparseLinearRegressionModel load(String path) {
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
  public double predict(Vector features) {
    return fitted.margin(features);
  }

  @Override
  public SparseLinearRegressionModel copy(ParamMap extra) {
    return copyValues(new SparseLinearRegressionModel(uid, fitted), extra).setParent(parent());
  }

  private void fill(FittedModel own) {
    fitted = own;
  }
}
