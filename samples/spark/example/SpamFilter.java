package example;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.sparsel1.Model;
import org.sparsel1.spark.SparseLogisticRegression;
import org.sparsel1.spark.SparseLogisticRegressionModel;

/** Trains a spam filter on Spark, saves it for the command, and scores a message. */
public final class SpamFilter {
  private SpamFilter() {}

  /** Takes the paths of LIBSVM rows whose labels are numbers, and of the model. */
  public static void main(String[] args) throws IOException {
    try (SparkSession spark = SparkSession.builder().appName("SpamFilter").getOrCreate()) {
      Dataset<Row> rows = spark.read().format("libsvm").load(args[0]);
      SparseLogisticRegressionModel fitted = new SparseLogisticRegression().setC(0.5).fit(rows);
      try (Model model = fitted.toModel()) {
        model.save(Path.of(args[1]));
      }

      int[] indices = {15, 51, 52}; // "free", "!" and "$", counted from 0
      Vector message = Vectors.sparse(fitted.numFeatures(), indices, new double[] {1.5, 0.8, 0.4});
      double probability = fitted.predictProbability(message).apply(1);
      System.out.printf(Locale.ROOT, "spam with probability %.6f%n", probability);
    }
  }
}
