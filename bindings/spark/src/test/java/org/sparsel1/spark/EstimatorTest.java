package org.sparsel1.spark;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.sparsel1.spark.Fixtures.localObjective;
import static org.sparsel1.spark.Fixtures.row;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.classification.LogisticRegression;
import org.apache.spark.ml.classification.LogisticRegressionModel;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.MaxAbsScaler;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.tuning.CrossValidator;
import org.apache.spark.ml.tuning.CrossValidatorModel;
import org.apache.spark.ml.tuning.ParamGridBuilder;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sparsel1.DataException;
import org.sparsel1.Loss;
import org.sparsel1.Options;
import org.sparsel1.Solver;
import org.sparsel1.Summary;
import org.sparsel1.Termination;
import scala.jdk.javaapi.CollectionConverters;

class EstimatorTest extends OnSpark {
  @Override
  SparkSession.Builder session() {
    return Fixtures.start("local[2]");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7})
  void objectivesMatchThoseOfOneMachine(int partitions) throws Exception {
    Dataset<Row> spread = rows.repartition(partitions);
    Summary logistic = new SparseLogisticRegression().fit(spread).summary();
    assertTrue(logistic.converged());
    assertEquals(1, logistic.objective() / localObjective(file, Options.builder()), 2e-6);
    Summary squared = new SparseLinearRegression().setRegParam(0.01).fit(spread).summary();
    Options.Builder options = Options.builder().loss(Loss.SQUARED).lambda(0.01);
    assertEquals(1, squared.objective() / localObjective(file, options), 2e-6);
    Fixtures.assertNothingIsLeft(spark);
  }

  @Test
  void lbfgsStarMatchesItselfOnOneMachine() throws IOException {
    SparseLogisticRegression estimator =
        new SparseLogisticRegression().setSolver("lbfgs-star").setC(0.1).setTol(1e-3);
    Options.Builder options = Options.builder().solver(Solver.LBFGS_STAR).c(0.1).tolerance(1e-3);
    Summary summary = estimator.fit(rows).summary();
    assertEquals(Solver.LBFGS_STAR, summary.solver());
    assertEquals(1, summary.objective() / localObjective(file, options), 1e-3);
  }

  @Test
  void paramsMeanWhatTheyDoInMllib() {
    Dataset<Row> binary = rows.withColumn("label", functions.col("label").gt(0).cast("int"));
    LogisticRegressionModel theirs =
        new LogisticRegression()
            .setRegParam(0.02)
            .setElasticNetParam(0.5)
            .setTol(1e-10)
            .fit(binary);
    SparseLogisticRegressionModel ours =
        new SparseLogisticRegression()
            .setRegParam(0.02)
            .setElasticNetParam(0.5)
            .setStandardization(true)
            .fit(binary);
    // Its deviations are over n - 1.
    assertArrayEquals(theirs.coefficients().toArray(), ours.coefficients().toArray(), 5e-3);
    assertEquals(theirs.intercept(), ours.intercept(), 5e-3);
  }

  @Test
  void weightsAndEmptyPartitionsGiveTheClosedForm() {
    Dataset<Row> weighted =
        Fixtures.frame(
            spark,
            row(1.0, 3, 1),
            row(0.0, 1, 1),
            row(1.0, 1, 0),
            row(0.0, 3, 0),
            row(1.0, 0, 1e6));
    SparseLogisticRegressionModel model =
        new SparseLogisticRegression().setC(2).setWeightCol("weight").fit(weighted.repartition(20));
    assertEquals(2 * Math.log(5.0 / 3), model.coefficients().apply(0), 1e-3);
    assertEquals(0.625, model.predictProbability(Vectors.dense(1.0)).apply(1), 1e-3);
    assertEquals(1, model.predict(Vectors.dense(1.0)));
    assertEquals(0, model.setThresholds(new double[] {0.3, 0.7}).predict(Vectors.dense(1.0)));
    assertThrows(DataException.class, () -> model.predict(Vectors.dense(1, 2)));
  }

  @Test
  void theCommandReadsTheSavedModelAndPredictsAlike() throws Exception {
    SparseLogisticRegressionModel fitted = new SparseLogisticRegression().setC(0.3).fit(rows);
    String saved = folder.resolve("saved").toString();
    fitted.save(saved);
    fitted.write().overwrite().save(saved);
    SparseLogisticRegressionModel loaded = SparseLogisticRegressionModel.load(saved);
    assertEquals(fitted.coefficients(), loaded.coefficients());
    assertEquals(0.3, loaded.getC());
    String command = Fixtures.ROOT.resolve("build/bin/sparsel1").toString();
    Process process =
        new ProcessBuilder(command, "predict", saved + "/model.json", file.toString()).start();
    double[] expected = process.inputReader().lines().mapToDouble(Double::parseDouble).toArray();
    List<Row> scored = loaded.transform(rows).select("probability", "prediction").collectAsList();
    assertEquals(scored.size(), expected.length);
    for (int k = 0; k < expected.length; k++) {
      assertEquals(expected[k], scored.get(k).<Vector>getAs(0).apply(1), 1e-12);
      assertEquals(expected[k] > 0.5 ? 1 : -1, scored.get(k).getDouble(1));
    }
  }

  // A release saved this folder, so never rewrite it.
  @Test
  void modelOfFormat1Opens() {
    SparseLogisticRegressionModel stored =
        SparseLogisticRegressionModel.load(Fixtures.ROOT + "/tests/io/format1/spark-model");
    assertEquals(2, stored.getC());
    assertEquals("weight", stored.getWeightCol());
    assertEquals(0.625, stored.predictProbability(Vectors.dense(1.0)).apply(1), 1e-3);
  }

  @Test
  void crossValidatesInPipelineThatSavesAndLoads() throws IOException {
    SparseLinearRegression lasso = new SparseLinearRegression().setFeaturesCol("x").setTol(1e-3);
    Pipeline pipeline =
        new Pipeline()
            .setStages(
                new PipelineStage[] {
                  new MaxAbsScaler().setInputCol("features").setOutputCol("x"), lasso
                });
    CrossValidatorModel chosen =
        new CrossValidator()
            .setEstimator(pipeline)
            .setEvaluator(new RegressionEvaluator())
            .setEstimatorParamMaps(
                new ParamGridBuilder().addGrid(lasso.regParam(), new double[] {10, 0.003}).build())
            .setNumFolds(2)
            .setParallelism(2)
            .fit(rows);
    String saved = folder.resolve("chosen").toString();
    chosen.save(saved);
    CrossValidatorModel loaded = CrossValidatorModel.load(saved);
    Transformer best = ((PipelineModel) loaded.bestModel()).stages()[1];
    assertEquals(0.003, ((SparseLinearRegressionModel) best).getRegParam());
    assertEquals(
        chosen.transform(rows).select("prediction").collectAsList(),
        loaded.transform(rows).select("prediction").collectAsList());
    assertTrue(loaded.avgMetrics()[1] < 0.8 * loaded.avgMetrics()[0]);
  }

  @Test
  void penaltiesShareRoundsAndComeBackInOrder() throws IOException {
    SparseLogisticRegression estimator = new SparseLogisticRegression();
    double[] lambdas = {0.004, 0.02, 0.001, 0.02};
    List<ParamMap> maps =
        Arrays.stream(lambdas).mapToObj(x -> new ParamMap().put(estimator.regParam(), x)).toList();
    List<SparseLogisticRegressionModel> models =
        CollectionConverters.asJava(
            estimator.fit(rows, CollectionConverters.asScala(maps).toList()));
    long iterations = 0;
    for (int k = 0; k < lambdas.length; k++) {
      Summary summary = models.get(k).summary();
      assertEquals(lambdas[k], models.get(k).getRegParam());
      assertEquals(
          1,
          summary.objective() / localObjective(file, Options.builder().lambda(lambdas[k])),
          2e-6);
      iterations += summary.iterations();
    }
    assertTrue(models.get(0).training().orElseThrow().rounds().size() < iterations);
  }

  @Test
  void anIterationLimitIsReported() {
    SparseLogisticRegressionModel model = new SparseLogisticRegression().setMaxIter(2).fit(rows);
    assertEquals(Termination.ITERATION_LIMIT, model.summary().termination());
    assertEquals(3, model.training().orElseThrow().objectiveHistory().size());
  }

  @Test
  void badRowsAreNamed() throws InterruptedException {
    assertRefused(
        "0 (1 row), 1 (1 row), 7 (1 row)", row(0.0, 1, 1), row(1.0, 1, 1), row(7.0, 1, 1));
    assertRefused(
        "partition 0: row 2, feature 2: the value must be finite",
        row(0.0, 1, 1, 1),
        row(1.0, 1, 1, Double.NaN));
    assertRefused("row 2: the label is null", row(0.0, 1, 1), row(null, 1, 1));
    assertRefused("row 2: the row has no label", row(0.0, 1, 1), row(Double.NaN, 1, 1));
    assertRefused("got -2", row(0.0, 1, 1), row(1.0, -2, 1));
    assertRefused("row 2: the vector has size 2, and others 1", row(0.0, 1, 1), row(1.0, 1, 1, 1));
    assertRefused("there are no rows");
    SparseLogisticRegression both = new SparseLogisticRegression().setC(1).setRegParam(1);
    assertThrows(IllegalArgumentException.class, () -> both.fit(rows));
    Fixtures.assertNothingIsLeft(spark);
  }

  private void assertRefused(String expected, Row... bad) {
    SparseLogisticRegression estimator = new SparseLogisticRegression().setWeightCol("weight");
    Dataset<Row> frame = Fixtures.frame(spark, bad).coalesce(1);
    String message = assertThrows(DataException.class, () -> estimator.fit(frame)).getMessage();
    assertTrue(message.contains(expected), message);
  }
}
