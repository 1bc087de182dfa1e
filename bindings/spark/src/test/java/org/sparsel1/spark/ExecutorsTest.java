package org.sparsel1.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.sparsel1.Options;

/** With two executors in processes of their own. */
class ExecutorsTest extends OnSpark {
  @Override
  SparkSession.Builder session() {
    return Fixtures.start("local-cluster[2,1,1024]")
        .config("spark.scheduler.minRegisteredResourcesRatio", 1)
        .config(
            "spark.executor.extraClassPath",
            Fixtures.ROOT.resolve("build/bindings/spark/classes").toString());
  }

  @Test
  void theFitSurvivesTheLossOfOne() throws Exception {
    List<ProcessHandle> executors = ProcessHandle.current().children().toList();
    assertEquals(2, executors.size());
    AtomicBoolean killed = new AtomicBoolean();
    Dataset<Row> spread = rows.repartition(7);
    Fixtures.atJob(spark, 15, () -> killed.set(executors.get(0).destroyForcibly()));
    SparseLogisticRegressionModel model = new SparseLogisticRegression().fit(spread);
    assertTrue(killed.get());
    assertFalse(executors.get(0).isAlive());
    assertTrue(model.training().orElseThrow().rounds().size() > 25);
    assertEquals(
        1, model.summary().objective() / Fixtures.localObjective(file, Options.builder()), 2e-6);
    assertTrue(model.transform(rows).filter("prediction = label").count() > 1000);
    Fixtures.assertNothingIsLeft(spark);
  }
}
