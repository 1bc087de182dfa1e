package org.sparsel1;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.sparsel1.Prediction.PROBABILITY;

import com.sun.management.ThreadMXBean;
import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import java.io.IOException;
import java.io.StringReader;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScoringTest {
  private final Model model = Fixtures.EXACT.fit(Fixtures.eightRows());

  @Test
  void everyFormOfRowScoresAlike() {
    double expected = model.predictProbability(new int[] {1, 999}, new double[] {1, 5});
    assertEquals(0.625, expected, 1e-6);
    assertEquals(expected, model.predict(PROBABILITY, new int[] {1}, new float[] {1}));
    assertEquals(
        expected, model.predict(PROBABILITY, new long[] {1, (1L << 32) + 1}, new double[] {1, 5}));
    assertEquals(expected, model.predict(PROBABILITY, new double[] {0, 1}));
    assertEquals(expected, model.predictProbability(Map.of("1", 1)));
    assertEquals(expected, model.predict(PROBABILITY, Fixtures.eightRows())[0]);
    double[] margin = new double[1];
    model.predict(Prediction.MARGIN, new int[] {1, 1}, new double[] {1, 1}, 1, 10, margin);
    assertEquals(10 + Math.log(5.0 / 3), margin[0], 1e-6);
    assertEquals("0", model.predictClass(new int[0], new double[0]));
    assertEquals(0.75, model.evaluate(Fixtures.eightRows()).accuracy().orElseThrow());
  }

  @Test
  void badRowsAreRefused() {
    assertThrows(
        DataException.class, () -> model.predictProbability(new int[] {1, 2}, new double[] {1}));
    assertThrows(
        DataException.class,
        () -> model.predictProbability(new int[] {2}, new double[] {Double.NaN}));
    assertThrows(
        IndexOutOfBoundsException.class,
        () -> model.predict(PROBABILITY, new int[1], new double[1], 2, 0, new double[1]));
    assertThrows(
        IllegalArgumentException.class,
        () -> model.predict(Prediction.MEAN, new int[0], new double[0]));
  }

  @Test
  void rowsAllocateNothing() {
    int[] features = {1};
    double[] values = {1};
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    model.predictProbability(features, values);
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int count = 0; count < 100_000; count++) {
      model.predictProbability(features, values);
    }
    assertTrue(threads.getCurrentThreadAllocatedBytes() - before < 10_000);
  }

  @Test
  void severalClassesGiveSeveralResults() throws IOException {
    Model three = Fixtures.EXACT.fit(Fixtures.parse("a 1:9\nb 2:9\nc 3:9\n"));
    double[] shares = new double[three.numResults(PROBABILITY)];
    three.predict(PROBABILITY, new int[] {2}, new double[] {9}, 1, 0, shares);
    assertEquals(1, shares[0] + shares[1] + shares[2], 1e-12);
    assertEquals("b", three.predictClass(new int[] {2}, new double[] {9}));
    assertThrows(
        IllegalArgumentException.class, () -> three.predictProbability(new int[0], new double[0]));
    assertThrows(IllegalStateException.class, three::coefficients);
  }

  @Test
  void recordsScoreAsTheRowsOfEuropeanTables(@TempDir Path folder) throws IOException {
    Path table = folder.resolve("Übersicht.csv");
    Files.writeString(
        table,
        """
        größe;😀;seit;kauft
        1,234;α;03.04.2020;ja
        2,5;β;25.04.2020;nein
        0,5;α;01.01.2021;ja
        3,5;β;02.02.2019;nein
        1,5;β;02.02.2022;ja
        """);
    Dataset data = Dataset.read(table, ReadOptions.builder().target("kauft").build());
    Model ridge = new Trainer(Options.builder().l1Ratio(0).build()).fit(data);
    assertEquals(
        List.of("größe", "seit", "😀=α", "😀=β"),
        ridge.coefficients().stream().map(Coefficient::name).sorted().toList());
    assertEquals(
        ridge.predict(PROBABILITY, ridge.read(table, Purpose.PREDICTING))[0],
        ridge.predictProbability(
            Map.of("größe", 1.234, "😀", "α", "seit", LocalDate.of(2020, 4, 3))),
        1e-12);
    assertTrue(new String(ridge.export(ExportFormat.CSV), UTF_8).contains("😀=β,"));
    assertThrows(DataException.class, () -> ridge.predictProbability(Map.of("größe", 1)));
    assertThrows(
        DataException.class, () -> ridge.predictProbability(new int[] {0}, new double[] {1}));
  }

  @Test
  void liblinearJavaReadsTheExport() throws IOException {
    var peer =
        Linear.loadModel(new StringReader(new String(model.export(ExportFormat.LIBLINEAR), UTF_8)));
    double[] shares = new double[2];
    Linear.predictProbability(
        peer, new Feature[] {new FeatureNode(1, 1), new FeatureNode(2, 1)}, shares);
    assertEquals(0.625, shares[0], 1e-6);
  }

  @Test
  void modelsSurviveSerialization() throws Exception {
    assertArrayEquals(model.toBytes(), Fixtures.throughSerialization(model, Model.class).toBytes());
  }
}
