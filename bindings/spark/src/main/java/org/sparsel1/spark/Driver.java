package org.sparsel1.spark;

import static org.apache.spark.sql.functions.col;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.slf4j.LoggerFactory;
import org.sparsel1.DataException;
import org.sparsel1.internal.Handle;
import org.sparsel1.internal.Native;

/** Runs the native solver, and carries out its orders on Spark. */
final class Driver {
  private static final int POLL_MILLISECONDS = 20;

  private Driver() {}

  /** The columns of a data frame that a fit reads. The weight's name is empty if there is none. */
  record Columns(String features, String label, String weight) {}

  /** Returns a model for each penalty of the options, the strongest first. */
  static List<FittedModel> fit(Dataset<?> frame, Columns columns, Map<String, String> options) {
    List<Column> selected =
        new ArrayList<>(List.of(col(columns.features), col(columns.label).cast("double")));
    if (!columns.weight.isEmpty()) {
      selected.add(col(columns.weight).cast("double"));
    }
    Dataset<Row> rows = frame.select(selected.toArray(Column[]::new));
    int size = vectorSize(rows);
    JavaRDD<byte[]> blocks =
        rows.javaRDD()
            .mapPartitionsWithIndex((partition, own) -> new Packer(own, partition, size), false);
    try (Copies copies = new Copies(blocks);
        Handle job = start(options, size, maxReplyBytes(blocks.context().getConf()))) {
      obeyUntilDone(job, copies);
      return modelsOf(job, size, new Training(copies.rounds(), takeObjectives(job)));
    } catch (Exception error) { // Spark throws checked ones without declaring them.
      if (error.getCause() instanceof DataException ofExecutor) {
        throw ofExecutor;
      }
      throw error;
    }
  }

  private static int vectorSize(Dataset<Row> rows) {
    int known = AttributeGroup.fromStructField(rows.schema().fields()[0]).size();
    if (known >= 0) {
      return known;
    }
    List<Row> first = rows.takeAsList(1);
    return first.isEmpty() || first.get(0).isNullAt(0) ? 0 : ((Vector) first.get(0).get(0)).size();
  }

  // Spark holds about three copies of a task's result on the driver.
  private static long maxReplyBytes(SparkConf conf) {
    long configured = conf.getSizeAsBytes("spark.driver.maxResultSize", "1g");
    long allowed = configured > 0 ? configured * 9 / 10 : Long.MAX_VALUE;
    return Math.min(
        1 << 30, Math.min(allowed, Runtime.getRuntime().maxMemory() / 4) / Copies.FAN_IN);
  }

  private static Handle start(Map<String, String> options, int size, long maxReplyBytes) {
    try (Handle given = Native.sl1_options_create()) {
      options.forEach((name, value) -> Native.sl1_options_set(given, name, value));
      return Native.sl1_start_on_cluster(given, size, maxReplyBytes);
    }
  }

  private static void obeyUntilDone(Handle job, Copies copies) {
    while (Native.sl1_job_wait(job, 0) == 0) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException("the fit was interrupted");
      }
      int order = Native.sl1_job_await_order(job, POLL_MILLISECONDS);
      if (order == 0) {
        continue;
      }
      int copy = Native.sl1_job_order_copy(job);
      byte[] request = Native.sl1_job_order_request(job);
      byte[] answer = Replies.NOTHING;
      switch (order) {
        case Native.SL1_ORDER_REPLY -> answer = copies.reply(copy, request);
        case Native.SL1_ORDER_NARROW -> copies.narrow(copy, request);
        default -> copies.drop(copy);
      }
      Native.sl1_job_answer(job, answer);
    }
  }

  private static List<Double> takeObjectives(Handle job) {
    List<Double> objectives = new ArrayList<>();
    double[] record = new double[Native.SL1_PROGRESS_WIDTH];
    while (Native.sl1_job_take_progress(job, record) > 0) {
      objectives.add(record[2]);
    }
    return List.copyOf(objectives);
  }

  private static List<FittedModel> modelsOf(Handle job, int size, Training training) {
    List<FittedModel> models = new ArrayList<>();
    try (Handle path = Native.sl1_job_path(job)) {
      for (long step = 0; step < Native.sl1_path_size(path); step++) {
        try (Handle own = Native.sl1_path_model(path, step)) {
          FittedModel fitted = new FittedModel(Native.sl1_model_serialize(own), size, training);
          String warning = fitted.model().summary().warning();
          if (!warning.isEmpty()) {
            LoggerFactory.getLogger(Driver.class).warn("sparsel1: {}", warning);
          }
          models.add(fitted);
        }
      }
    }
    return models;
  }
}
