package org.sparsel1.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkEnv;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManagerMaster;
import org.sparsel1.Model;
import org.sparsel1.Options;
import org.sparsel1.Trainer;
import scala.runtime.AbstractFunction1;

/** Sessions, rows and the fits to compare with. */
final class Fixtures {
  static final Path ROOT = Path.of(System.getProperty("root"));

  private Fixtures() {}

  static SparkSession.Builder start(String master) {
    return SparkSession.builder()
        .master(master)
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.sql.warehouse.dir", ROOT.resolve("build/bindings/spark/sql").toString())
        .config("spark.sql.shuffle.partitions", 2);
  }

  /** Writes 1,200 rows of 300 features, whose frequencies fall, with the labels -1 and 1. */
  static Path writeRows(Path folder) throws IOException {
    Random random = new Random(1);
    double[] truth = random.doubles(301, -2, 2).toArray();
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < 1200; row++) {
      StringBuilder entries = new StringBuilder();
      double margin = 0.5 + random.nextGaussian();
      for (int feature = 1; feature <= 300; feature++) {
        if (random.nextDouble() < 0.9 / Math.pow(feature, 0.7)) {
          double value = (1 + random.nextInt(8)) / 4.0;
          entries.append(' ').append(feature).append(':').append(value);
          margin += feature <= 20 ? truth[feature] * value : 0;
        }
      }
      text.append(margin > 0 ? 1 : -1).append(entries).append('\n');
    }
    return Files.writeString(folder.resolve("rows.svm"), text);
  }

  static Dataset<Row> read(SparkSession spark, Path file) {
    return spark.read().format("libsvm").load(file.toString());
  }

  static double localObjective(Path file, Options.Builder options) throws IOException {
    try (org.sparsel1.Dataset data = org.sparsel1.Dataset.read(file);
        Model model = new Trainer(options.build()).fit(data)) {
      return model.summary().objective();
    }
  }

  /** Each row is a vector, a label and a weight. */
  static Dataset<Row> frame(SparkSession spark, Row... rows) {
    return spark.createDataFrame(
        List.of(rows),
        new StructType()
            .add("features", SQLDataTypes.VectorType())
            .add("label", "double")
            .add("weight", "double"));
  }

  static Row row(Double label, double weight, double... values) {
    return RowFactory.create(Vectors.dense(values), label, weight);
  }

  /** Runs the action on the listeners' thread when so many more jobs have started. */
  static void atJob(SparkSession spark, int number, Runnable action) {
    AtomicInteger count = new AtomicInteger();
    spark
        .sparkContext()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onJobStart(SparkListenerJobStart start) {
                if (count.incrementAndGet() == number) {
                  action.run();
                }
              }
            });
  }

  /** Waits a while for Spark to let go of all blocks. */
  static void assertNothingIsLeft(SparkSession spark) throws InterruptedException {
    assertEquals(0, spark.sparkContext().getPersistentRDDs().size());
    BlockManagerMaster master = SparkEnv.get().blockManager().master();
    for (int wait = 0; wait < 100; wait++) {
      if (master.getMatchingBlockIds(new IsCached(), false).isEmpty()) {
        return;
      }
      Thread.sleep(100);
    }
    fail("blocks are still cached");
  }

  private static final class IsCached extends AbstractFunction1<BlockId, Object> {
    @Override
    public Object apply(BlockId block) {
      return block.isRDD();
    }
  }
}
