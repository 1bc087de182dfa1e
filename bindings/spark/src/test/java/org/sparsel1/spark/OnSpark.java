package org.sparsel1.spark;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A session and rows for the length of a test class. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(300)
abstract class OnSpark {
  Path folder;
  SparkSession spark;
  Path file;
  Dataset<Row> rows;

  abstract SparkSession.Builder session();

  @BeforeAll
  void start(@TempDir Path own) throws IOException {
    folder = own;
    spark = session().getOrCreate();
    file = Fixtures.writeRows(folder);
    rows = Fixtures.read(spark, file);
  }

  @AfterAll
  void stop() {
    spark.stop();
  }
}
