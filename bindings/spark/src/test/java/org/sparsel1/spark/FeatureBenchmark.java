package org.sparsel1.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** Spark's part of tests/bench/features.py, which describes what it prints. */
public final class FeatureBenchmark {
  private FeatureBenchmark() {}

  /** Reading rows and evaluating are Spark's own work, and are left out. */
  public static void main(String[] arguments) throws IOException {
    if (arguments.length == 4) { // The rows with three classes.
      System.out.println("NaN\nNaN");
      return;
    }
    try (SparkSession spark = Fixtures.start("local[*]").getOrCreate()) {
      Dataset<Row> rows = Fixtures.read(spark, Path.of(arguments[1])).cache();
      rows.count();
      System.out.println("NaN");
      var model = (SparseLogisticRegressionModel) train(rows, arguments[3]);
      List.of(arguments).subList(4, arguments.length).forEach(task -> train(rows, task));
      report(() -> model.transform(rows).agg(functions.sum("prediction")).first());
      System.out.println("NaN");
      String saved = arguments[2] + ".spark";
      report(() -> save(model, saved));
      report(() -> SparseLogisticRegressionModel.load(saved));
      System.out.println("NaN");
    }
  }

  private static Object train(Dataset<Row> rows, String task) {
    String[] words = task.split("[ =]");
    String variant = words.length > 3 ? words[3] + "=" + words[4] : "l1-ratio=1";
    if (words[1].equals("lambda") && variant.equals("loss=squared")) {
      return report(
          () -> new SparseLinearRegression().setRegParam(Double.valueOf(words[2])).fit(rows));
    }
    if (words[1].equals("lambda") && variant.startsWith("l1-ratio")) {
      SparseLogisticRegression estimator =
          new SparseLogisticRegression()
              .setRegParam(Double.valueOf(words[2]))
              .setElasticNetParam(Double.valueOf(variant.split("=")[1]));
      return report(() -> estimator.fit(rows));
    }
    System.out.println("NaN");
    return null;
  }

  private static String save(SparseModel<?> model, String folder) {
    try {
      model.write().overwrite().save(folder);
      return folder;
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private static <T> T report(Supplier<T> work) {
    Timed<T> best = Timed.best(2, work);
    System.out.println(best.seconds());
    return best.result();
  }
}
