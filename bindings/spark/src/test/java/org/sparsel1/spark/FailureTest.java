package org.sparsel1.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.TaskCompletionListener;
import org.junit.jupiter.api.Test;

class FailureTest extends OnSpark {
  private static final AtomicInteger TASKS = new AtomicInteger();
  private static final AtomicInteger FAIL_EVERY = new AtomicInteger(Integer.MAX_VALUE);

  /** Fails first attempts of tasks, now and then. */
  public static final class Saboteur implements SparkPlugin {
    @Override
    public DriverPlugin driverPlugin() {
      return null;
    }

    @Override
    public ExecutorPlugin executorPlugin() {
      return new ExecutorPlugin() {
        @Override
        public void onTaskStart() {
          TaskContext task = TaskContext.get();
          if (task.attemptNumber() == 0 && TASKS.incrementAndGet() % FAIL_EVERY.get() == 0) {
            task.addTaskCompletionListener(
                (TaskCompletionListener)
                    done -> {
                      throw new IllegalStateException("on purpose");
                    });
          }
        }
      };
    }
  }

  @Override
  SparkSession.Builder session() {
    return Fixtures.start("local[2,3]").config("spark.plugins", Saboteur.class.getName());
  }

  @Test
  void retriedTasksChangeNothing() throws InterruptedException {
    Dataset<Row> spread = rows.repartition(2);
    Vector undisturbed = new SparseLogisticRegression().fit(spread).coefficients();
    AtomicInteger failures = new AtomicInteger();
    spark
        .sparkContext()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onTaskEnd(SparkListenerTaskEnd end) {
                failures.addAndGet(end.taskInfo().failed() ? 1 : 0);
              }
            });
    FAIL_EVERY.set(3);
    try {
      assertEquals(undisturbed, new SparseLogisticRegression().fit(spread).coefficients());
    } finally {
      FAIL_EVERY.set(Integer.MAX_VALUE);
    }
    assertTrue(failures.get() > 10);
    Fixtures.assertNothingIsLeft(spark);
  }

  @Test
  void cancellingTheJobGroupEndsTheFit() throws Exception {
    spark.sparkContext().setJobGroup("doomed", "", true);
    Fixtures.atJob(spark, 8, () -> spark.sparkContext().cancelJobGroupAndFutureJobs("doomed"));
    assertThrows(SparkException.class, () -> new SparseLogisticRegression().setC(100).fit(rows));
    spark.sparkContext().clearJobGroup();
    assertTheNextFitWorks();
  }

  @Test
  void anInterruptEndsTheFit() throws Exception {
    Fixtures.atJob(spark, 8, Thread.currentThread()::interrupt);
    assertThrows(Exception.class, () -> new SparseLogisticRegression().setC(100).fit(rows));
    Thread.interrupted();
    assertTheNextFitWorks();
  }

  private void assertTheNextFitWorks() throws InterruptedException {
    Fixtures.assertNothingIsLeft(spark);
    assertTrue(new SparseLogisticRegression().setC(0.05).fit(rows).summary().converged());
  }
}
