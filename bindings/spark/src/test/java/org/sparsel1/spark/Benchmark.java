package org.sparsel1.spark;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.ml.classification.LogisticRegression;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/**
 * Times one fit beside MLlib's. It takes a LIBSVM file, C, MLlib's most iterations, and the best
 * objective.
 */
public final class Benchmark {
  private static final double WITHIN = 1e-3;

  private Benchmark() {}

  /** Prints the figures as JSON. */
  public static void main(String[] arguments) throws IOException {
    try (SparkSession spark = Fixtures.start("local[*]").getOrCreate()) {
      Dataset<Row> rows =
          spark
              .read()
              .format("libsvm")
              .load(arguments[0])
              .withColumn("label", functions.col("label").gt(0).cast("double"))
              .cache();
      double lambda = 1 / (Double.parseDouble(arguments[1]) * rows.count());
      SparseLogisticRegression ours = new SparseLogisticRegression().setRegParam(lambda);
      Timed<SparseLogisticRegressionModel> fit = Timed.best(2, () -> ours.fit(rows));
      Map<String, Object> figures = new TreeMap<>();
      figures.put("seconds", fit.seconds());
      figures.put("objective", fit.result().summary().objective());
      figures.put("rounds", fit.result().training().orElseThrow().rounds());
      figures.put("iterations", fit.result().summary().iterations());
      figures.put("partitions", rows.rdd().getNumPartitions());
      if (Integer.parseInt(arguments[2]) > 0) {
        double best = Double.parseDouble(arguments[3]);
        timeMllib(rows, lambda, Integer.parseInt(arguments[2]), best * (1 + WITHIN), figures);
      }
      System.out.println(new ObjectMapper().writeValueAsString(figures));
    }
  }

  // Its iterations are not timed, so a second run stops at the first that met the target.
  private static void timeMllib(
      Dataset<Row> rows,
      double lambda,
      int mostIterations,
      double target,
      Map<String, Object> figures) {
    LogisticRegression mllib =
        new LogisticRegression()
            .setRegParam(lambda)
            .setElasticNetParam(1)
            .setStandardization(false)
            .setTol(0)
            .setMaxIter(mostIterations);
    Supplier<double[]> history = () -> mllib.fit(rows).summary().objectiveHistory();
    Timed<double[]> run = Timed.best(1, history);
    double[] objectives = run.result();
    OptionalInt needed =
        IntStream.range(0, objectives.length).filter(k -> objectives[k] <= target).findFirst();
    if (needed.isPresent()) {
      mllib.setMaxIter(needed.getAsInt());
      run = Timed.best(1, history);
    }
    figures.put("mllib_seconds", run.seconds());
    figures.put("mllib_iterations", run.result().length - 1);
    figures.put("mllib_objective", run.result()[run.result().length - 1]);
  }
}
