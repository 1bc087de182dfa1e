package org.sparsel1.spark;

import java.util.Optional;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.MLWriter;
import org.sparsel1.Model;
import org.sparsel1.Summary;

/**
 * What both models offer.
 *
 * @param <M> the model's class
 */
public interface SparseModel<M> extends SolverParams<M>, DefaultParamsWritable {
  /** Returns the weights, as a sparse vector of the features' size. */
  default Vector coefficients() {
    return fitted().coefficients();
  }

  /** Returns 0 if none was fitted. */
  default double intercept() {
    return fitted().model().intercept();
  }

  /** Returns the objective, and whether the fit converged. */
  default Summary summary() {
    return fitted().model().summary();
  }

  /** Returns the rounds of the fit, unless the model has been loaded or serialised since. */
  default Optional<Training> training() {
    return fitted().training();
  }

  /**
   * Returns a new model of the Java binding, which scores without Spark and saves the file that the
   * command, C# and R read. A vector's index j is its feature j + 1.
   */
  default Model toModel() {
    return Model.fromBytes(fitted().file());
  }

  /** Writes a folder with the params, and with the model's file as model.json. */
  @Override
  default MLWriter write() {
    return ModelFolder.writer(DefaultParamsWritable.super.write(), fitted());
  }

  private FittedModel fitted() {
    return this instanceof SparseLinearRegressionModel linear
        ? linear.fitted
        : ((SparseLogisticRegressionModel) this).fitted;
  }
}
