package org.sparsel1.spark;

import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamValidators;
import org.apache.spark.ml.param.Params;

/**
 * The params of both estimators and their models, under MLlib's names.
 *
 * @param <T> the class that has them
 */
public interface SolverParams<T> extends Params {
  /** The strength of the penalty, lambda. Unless it or {@link #c} is set, C is 1. */
  default DoubleParam regParam() {
    return new DoubleParam(uid(), "regParam", "penalty strength", ParamValidators.gtEq(0));
  }

  /** LIBLINEAR's C, in place of {@link #regParam}: lambda is 1 / (C times the total weight). */
  default DoubleParam c() {
    return new DoubleParam(uid(), "c", "inverse penalty strength", ParamValidators.gt(0));
  }

  /** 1, the default, is pure L1, and 0 is ridge. */
  default DoubleParam elasticNetParam() {
    return new DoubleParam(uid(), "elasticNetParam", "share of L1", ParamValidators.inRange(0, 1));
  }

  /** On by default. The intercept is never penalised. */
  default BooleanParam fitIntercept() {
    return new BooleanParam(uid(), "fitIntercept", "whether to fit an intercept");
  }

  /** Off by default, unlike MLlib's. Coefficients are in the original units either way. */
  default BooleanParam standardization() {
    return new BooleanParam(uid(), "standardization", "whether to penalise standardised features");
  }

  /** A fit that reaches it says so in its summary and in the log. */
  default IntParam maxIter() {
    return new IntParam(uid(), "maxIter", "most iterations", ParamValidators.gtEq(1));
  }

  /** The relative error of the objective to aim at. Unless set, it follows the data's size. */
  default DoubleParam tol() {
    return new DoubleParam(uid(), "tol", "relative error to aim at", ParamValidators.gt(0));
  }

  /** Either "auto", the default, or "lbfgs-star". */
  default Param<String> solver() {
    return new Param<>(uid(), "solver", "auto or lbfgs-star");
  }

  /** Unless it is set, every row weighs 1. */
  default Param<String> weightCol() {
    return new Param<>(uid(), "weightCol", "weight column name");
  }

  /** Sets {@link #regParam}. */
  default T setRegParam(double value) {
    return Settings.with(this, regParam(), value);
  }

  /** Returns the value of {@link #regParam}. */
  default double getRegParam() {
    return (double) getOrDefault(regParam());
  }

  /** Sets {@link #c}. */
  default T setC(double value) {
    return Settings.with(this, c(), value);
  }

  /** Returns the value of {@link #c}. */
  default double getC() {
    return (double) getOrDefault(c());
  }

  /** Sets {@link #elasticNetParam}. */
  default T setElasticNetParam(double value) {
    return Settings.with(this, elasticNetParam(), value);
  }

  /** Returns the value of {@link #elasticNetParam}. */
  default double getElasticNetParam() {
    return (double) getOrDefault(elasticNetParam());
  }

  /** Sets {@link #fitIntercept}. */
  default T setFitIntercept(boolean value) {
    return Settings.with(this, fitIntercept(), value);
  }

  /** Returns the value of {@link #fitIntercept}. */
  default boolean getFitIntercept() {
    return (boolean) getOrDefault(fitIntercept());
  }

  /** Sets {@link #standardization}. */
  default T setStandardization(boolean value) {
    return Settings.with(this, standardization(), value);
  }

  /** Returns the value of {@link #standardization}. */
  default boolean getStandardization() {
    return (boolean) getOrDefault(standardization());
  }

  /** Sets {@link #maxIter}. */
  default T setMaxIter(int value) {
    return Settings.with(this, maxIter(), value);
  }

  /** Returns the value of {@link #maxIter}. */
  default int getMaxIter() {
    return (int) getOrDefault(maxIter());
  }

  /** Sets {@link #tol}. */
  default T setTol(double value) {
    return Settings.with(this, tol(), value);
  }

  /** Returns the value of {@link #tol}. */
  default double getTol() {
    return (double) getOrDefault(tol());
  }

  /** Sets {@link #solver}. */
  default T setSolver(String value) {
    return Settings.with(this, solver(), value);
  }

  /** Returns the value of {@link #solver}. */
  default String getSolver() {
    return getOrDefault(solver());
  }

  /** Sets {@link #weightCol}. */
  default T setWeightCol(String value) {
    return Settings.with(this, weightCol(), value);
  }

  /** Returns the value of {@link #weightCol}. */
  default String getWeightCol() {
    return getOrDefault(weightCol());
  }
}
