package org.sparsel1.spark;

import java.util.List;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.regression.Regressor;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** The lasso or the elastic net, on half the squared error. */
public final class SparseLinearRegression
    extends Regressor<Vector, SparseLinearRegression, SparseLinearRegressionModel>
    implements SolverParams<SparseLinearRegression>, DefaultParamsWritable {
  private static final long serialVersionUID = 1;

  private final String uid;

  /** Makes one with the default params. */
  public SparseLinearRegression() {
    this(Identifiable.randomUID("sparseLinearRegression"));
  }

  /** Makes one with this identity. */
  public SparseLinearRegression(String uid) {
    this(new Uid(uid));
  }

  private SparseLinearRegression(Uid uid) {
    this.uid = uid.text();
    Settings.setDefaults(this);
  }

  /** Returns a reader of saved ones. */
  public static MLReader<SparseLinearRegression> read() {
    return ModelFolder.paramsReader();
  }

  /** Loads a saved one. */
  public static SparseLinearRegression load(String path) {
    return read().load(path);
  }

  @Override
  public String uid() {
    return Uid.of(uid);
  }

  /** Fits maps that differ only in regParam or c side by side, so that they share their rounds. */
  @Override
  public Seq<SparseLinearRegressionModel> fit(Dataset<?> frame, Seq<ParamMap> maps) {
    List<SparseLinearRegression> each =
        CollectionConverters.asJava(maps).stream().map(this::copy).toList();
    return CollectionConverters.asScala(
            Fits.of(frame, each, "squared", SparseLinearRegressionModel::new))
        .toList();
  }

  @Override
  public SparseLinearRegressionModel train(Dataset<?> frame) {
    return Fits.of(frame, List.of(this), "squared", SparseLinearRegressionModel::new).get(0);
  }

  @Override
  public SparseLinearRegression copy(ParamMap extra) {
    return defaultCopy(extra);
  }
}
