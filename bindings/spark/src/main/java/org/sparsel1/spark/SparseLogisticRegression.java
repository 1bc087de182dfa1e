package org.sparsel1.spark;

import java.util.List;
import org.apache.spark.ml.classification.ProbabilisticClassifier;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * L1 or elastic-net logistic regression. The labels are any two numbers, of which the greater is
 * positive.
 */
public final class SparseLogisticRegression
    extends ProbabilisticClassifier<Vector, SparseLogisticRegression, SparseLogisticRegressionModel>
    implements SolverParams<SparseLogisticRegression>, DefaultParamsWritable {
  private static final long serialVersionUID = 1;

  private final String uid;

  /** Makes one with the default params. */
  public SparseLogisticRegression() {
    this(Identifiable.randomUID("sparseLogisticRegression"));
  }

  /** Makes one with this identity. */
  public SparseLogisticRegression(String uid) {
    this(new Uid(uid));
  }

  private SparseLogisticRegression(Uid uid) {
    this.uid = uid.text();
    Settings.setDefaults(this);
  }

  /** Returns a reader of saved ones. */
  public static MLReader<SparseLogisticRegression> read() {
    return ModelFolder.paramsReader();
  }

  /** Loads a saved one. */
  public static SparseLogisticRegression load(String path) {
    return read().load(path);
  }

  @Override
  public String uid() {
    return Uid.of(uid);
  }

  /** Predicts the positive class above this probability, by setting {@code thresholds}. */
  public SparseLogisticRegression setThreshold(double probability) {
    return setThresholds(new double[] {1 - probability, probability});
  }

  /** Fits maps that differ only in regParam or c side by side, so that they share their rounds. */
  @Override
  public Seq<SparseLogisticRegressionModel> fit(Dataset<?> frame, Seq<ParamMap> maps) {
    List<SparseLogisticRegression> each =
        CollectionConverters.asJava(maps).stream().map(this::copy).toList();
    return CollectionConverters.asScala(
            Fits.of(frame, each, "logistic", SparseLogisticRegressionModel::new))
        .toList();
  }

  @Override
  public SparseLogisticRegressionModel train(Dataset<?> frame) {
    return Fits.of(frame, List.of(this), "logistic", SparseLogisticRegressionModel::new).get(0);
  }

  @Override
  public SparseLogisticRegression copy(ParamMap extra) {
    return defaultCopy(extra);
  }
}
