package org.sparsel1;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class LifetimeTest {
  private static final int[] FEATURES = {1};
  private static final double[] VALUES = {1};

  private final Model model = Fixtures.EXACT.fit(Fixtures.eightRows());

  private static <T> Set<T> distinctResults(int threads, Callable<T> task) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    Set<T> results = new HashSet<>();
    for (Future<T> result : pool.invokeAll(Collections.nCopies(threads, task))) {
      results.add(result.get());
    }
    pool.shutdown();
    return results;
  }

  @Test
  void manyThreadsScoreOneModel() throws Exception {
    Callable<Double> sum =
        () -> {
          double total = 0;
          for (int count = 0; count < 5_000; count++) {
            total += model.predictProbability(FEATURES, new double[] {count % 7});
          }
          return total;
        };
    assertEquals(distinctResults(32, sum), Set.of(sum.call()));
  }

  @Test
  void concurrentFitsGiveTheSameBits() throws Exception {
    Dataset data = Dataset.read(Fixtures.SPAMBASE);
    assertEquals(
        1, distinctResults(8, () -> Arrays.toString(new Trainer().fit(data).toBytes())).size());
  }

  @Test
  void useAfterCloseThrows() {
    Dataset data = Fixtures.eightRows();
    data.close();
    assertEquals(
        "the dataset is closed",
        assertThrows(IllegalStateException.class, () -> model.evaluate(data)).getMessage());
    model.close();
    model.close();
    assertThrows(IllegalStateException.class, () -> model.predictProbability(FEATURES, VALUES));
    assertThrows(
        IllegalStateException.class, () -> Fixtures.EXACT.fit(Fixtures.eightRows(), model));
  }

  @Test
  void closingDuringScoringGivesRightAnswersAndThenAnException() throws Exception {
    double expected = model.predictProbability(FEATURES, VALUES);
    for (int round = 0; round < 50; round++) {
      Model shared = Model.fromBytes(model.toBytes());
      AtomicInteger calls = new AtomicInteger();
      Callable<String> scoreUntilClosed =
          () ->
              assertThrows(
                      IllegalStateException.class,
                      () -> {
                        while (shared.predictProbability(FEATURES, VALUES) == expected) {
                          if (calls.incrementAndGet() == 2000) {
                            shared.close();
                          }
                        }
                      })
                  .getMessage();
      assertEquals(Set.of("the model is closed"), distinctResults(8, scoreUntilClosed));
    }
  }

  private static long residentBytes() throws IOException {
    return 4096 * Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ")[1]);
  }

  // The heap is fixed and touched at the start. Leaking these models would take over 100 MB.
  @Test
  void memoryStaysFlatOverManyModels() throws IOException {
    byte[] file = new Trainer().fit(Dataset.read(Fixtures.SPAMBASE)).toBytes();
    long before = 0;
    for (int cycle = -20_000; cycle < 100_000; cycle++) {
      before = cycle == 0 ? residentBytes() : before;
      Model loaded = Model.fromBytes(file);
      loaded.predictProbability(FEATURES, VALUES);
      if (cycle % 4 != 0) {
        loaded.close(); // The others are left to the cleaner.
      }
      if (cycle % 2000 == 0) {
        System.gc();
      }
    }
    long growth = residentBytes() - before;
    assertTrue(growth < 30_000_000, growth + " bytes");
  }

  private static void useInNewClassLoader() throws Exception {
    URL classes = Model.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes}, null)) {
      loader.loadClass("org.sparsel1.Options").getMethod("defaults").invoke(null);
    }
  }

  @Test
  void eachClassLoaderLoadsTheLibraryOrSaysWhyNot() throws Exception {
    useInNewClassLoader();
    String temporary = System.setProperty("java.io.tmpdir", "/no/such/folder");
    try {
      String message =
          assertThrows(InvocationTargetException.class, LifetimeTest::useInNewClassLoader)
              .getCause()
              .getMessage();
      assertTrue(
          message.matches(".*Linux-.* from /no/such/folder: .*NoSuchFileException.*"), message);
    } finally {
      System.setProperty("java.io.tmpdir", temporary);
    }
  }
}
