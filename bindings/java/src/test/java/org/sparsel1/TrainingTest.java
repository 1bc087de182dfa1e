package org.sparsel1;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.sparsel1.Fixtures.EXACT;
import static org.sparsel1.Fixtures.FEATURES;
import static org.sparsel1.Fixtures.LABELS;
import static org.sparsel1.Fixtures.OFFSETS;
import static org.sparsel1.Fixtures.SPAMBASE;
import static org.sparsel1.Fixtures.VALUES;
import static org.sparsel1.Fixtures.WEIGHT;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sparsel1.internal.Native;

class TrainingTest {
  @TempDir Path folder;

  @Test
  void thePackageHasTheLibrarysVersion() {
    assertEquals(System.getProperty("version"), Native.sl1_version());
  }

  @ParameterizedTest
  @EnumSource(Solver.class)
  void eachSolverSavesTheCommandsBytesUnderGermanConventions(Solver solver) throws Exception {
    assertEquals("de", Locale.getDefault().getLanguage());
    Path ours = folder.resolve("größe-😀.json");
    Path theirs = folder.resolve("command.json");
    new Trainer(Options.builder().solver(solver).build()).fit(Dataset.read(SPAMBASE)).save(ours);
    Fixtures.command("train", SPAMBASE, "-o", theirs, "--solver", OptionValues.normalize(solver));
    assertEquals(Files.readString(theirs), Files.readString(ours));
  }

  private static DoubleBuffer directOnes(ByteOrder order) {
    DoubleBuffer buffer = ByteBuffer.allocateDirect(64).order(order).asDoubleBuffer();
    return buffer.put(9).put(VALUES).flip().position(1);
  }

  @Test
  void everyLayoutGivesTheClosedForm() {
    IntBuffer offsets = IntBuffer.wrap(OFFSETS);
    IntBuffer features = IntBuffer.wrap(FEATURES).asReadOnlyBuffer();
    for (Dataset.Builder rows :
        List.of(
            Dataset.csr(OFFSETS, FEATURES, new float[] {1, 1, 1, 1}),
            Dataset.csr(offsets, features, directOnes(ByteOrder.LITTLE_ENDIAN)),
            Dataset.csr(offsets, features, directOnes(ByteOrder.BIG_ENDIAN)),
            Dataset.csr(
                offsets,
                LongBuffer.wrap(new long[] {7, 1, 1, 1, 1}, 1, 4),
                DoubleBuffer.wrap(VALUES)),
            Dataset.csc(
                8,
                IntBuffer.wrap(new int[] {0, 4}),
                IntBuffer.wrap(new int[] {0, 1, 2, 3}),
                DoubleBuffer.wrap(VALUES)),
            Dataset.dense(8, 1, FloatBuffer.wrap(new float[] {1, 1, 1, 1, 0, 0, 0, 0})))) {
      Model model = EXACT.fit(rows.labels(LABELS).build());
      assertEquals(WEIGHT, model.coefficients().get(0).weight(), 1e-6);
      assertEquals(Math.log(0.6), model.intercept(), 1e-6);
    }
  }

  @Test
  void weightsStandForRepeatedRows() {
    Model model =
        EXACT.fit(
            Dataset.dense(4, 1, new double[] {1, 1, 0, 0})
                .labels(new String[] {"sí 😀", "no", "sí 😀", "NO"})
                .weights(new double[] {3, 1, 1, 3})
                .build());
    assertEquals("sí 😀", model.classes().get(1));
    assertEquals(WEIGHT, model.coefficients().get(0).weight(), 1e-6);
  }

  @Test
  void listsAndMapsReachTheSolver() throws IOException {
    Options options =
        Options.builder()
            .cs(0.5, 2)
            .penaltyFactors(Map.of(52, 0, "", 1e9))
            .upperBounds(0.25)
            .build();
    PenaltyPath path = new Trainer(options).fitPath(Dataset.read(SPAMBASE));
    assertArrayEquals(new long[] {1, 1}, path.nonzeros());
    assertEquals(4, path.lambdas()[0] / path.lambdas()[1], 1e-12);
    assertEquals(0.25, path.model(1).coefficients().get(0).weight());
    assertEquals(options, options.toBuilder().build());
  }

  @Test
  void crossValidationChoosesAsTheCommandDoes() throws Exception {
    Path theirs = folder.resolve("command.json");
    Fixtures.command("cv", SPAMBASE, "-o", theirs, "--folds", 3, "--choose", "simplest");
    Trainer trainer = new Trainer(Options.builder().folds(3).choose(Choose.SIMPLEST).build());
    Model model;
    try (CrossValidation result = trainer.crossValidate(Dataset.read(SPAMBASE))) {
      assertEquals(Metric.LOG_LOSS, result.metric());
      assertTrue(result.scores().get(result.best()).mean() < result.scores().get(0).mean());
      model = result.model();
    }
    assertArrayEquals(Files.readAllBytes(theirs), model.toBytes());
    assertTrue(model.coefficients().get(0).selection().isPresent());
  }

  @Test
  void stabilityIsMeasured() throws IOException {
    Stability stability = new Trainer().measureStability(Dataset.read(SPAMBASE), 2);
    assertEquals(0.08, stability.error(), 0.04);
  }

  @Test
  void fitsThatHaveNotConvergedSaySo() throws IOException {
    Options options = Options.builder().maxIterations(1).tolerance(1e-12).build();
    Model model = new Trainer(options).fit(Dataset.read(SPAMBASE));
    Summary summary = model.summary();
    assertEquals(summary, Model.fromBytes(model.toBytes()).summary());
    assertFalse(summary.converged());
    assertEquals(Termination.ITERATION_LIMIT, summary.termination());
    assertTrue(summary.estimatedError().orElseThrow() > 1e-12);
    assertTrue(summary.warning().contains("max-iterations"));
  }

  @Test
  void learnersContinueBitForBit() throws Exception {
    List<String> lines = Files.readAllLines(SPAMBASE);
    Options options = Options.builder().solver(Solver.FTRL).build();
    OnlineLearner whole = new OnlineLearner(options);
    whole.train(SPAMBASE, ReadOptions.defaults(), progress -> {});

    OnlineLearner begun = new OnlineLearner(options);
    begun.partialFit(Fixtures.parse(String.join("\n", lines.subList(0, 437))));
    Fixtures.throughSerialization(begun, OnlineLearner.class).save(folder.resolve("état"));
    OnlineLearner resumed = OnlineLearner.load(folder.resolve("état"));
    resumed.partialFit(Fixtures.parse(String.join("\n", lines.subList(437, lines.size()))));
    assertArrayEquals(whole.snapshot().toBytes(), resumed.snapshot().toBytes());
  }

  @Test
  void listenersHearEveryIterationOnTheCallingThread() throws IOException {
    List<Long> iterations = new ArrayList<>();
    Thread caller = Thread.currentThread();
    Model model =
        new Trainer(Options.builder().solver(Solver.LBFGS_STAR).maxIterations(200).build())
            .withListener(progress -> {
              assertSame(caller, Thread.currentThread());
              iterations.add(progress.iteration());
            })
            .fit(Dataset.read(SPAMBASE));
    assertEquals(model.summary().iterations() + 1, iterations.size());
  }

  @Test
  void listenersExceptionsReachTheCaller() {
    Trainer trainer =
        EXACT.withListener(progress -> {
          throw new ArithmeticException();
        });
    assertThrows(ArithmeticException.class, () -> trainer.fit(Fixtures.eightRows()));
  }

  @Test
  void interruptsKeepTheBestModel() throws IOException {
    Dataset data = Dataset.read(SPAMBASE);
    Trainer endless =
        new Trainer(Options.builder().solver(Solver.FTRL).passes(1_000_000).build())
            .withListener(progress -> {
              if (progress.iteration() > 5000) {
                Thread.currentThread().interrupt();
              }
            });
    CancelledException cancelled = assertThrows(CancelledException.class, () -> endless.fit(data));
    assertTrue(Thread.interrupted());
    Model partial = cancelled.partialResult(Model.class).orElseThrow();
    assertEquals(Termination.CANCELLED, partial.summary().termination());
    assertTrue(new Trainer().fit(data).summary().converged());
  }

  @Test
  void interruptsEndLoadsAndKeepFinishedPenalties() throws IOException {
    Thread.currentThread().interrupt();
    assertThrows(CancelledException.class, () -> Dataset.read(SPAMBASE));
    assertTrue(Thread.interrupted());
    Dataset data = Dataset.read(SPAMBASE);
    Trainer slow =
        new Trainer(Options.builder().gridSize(5000).build())
            .withListener(progress -> Thread.currentThread().interrupt());
    CancelledException cancelled =
        assertThrows(CancelledException.class, () -> slow.crossValidate(data));
    assertTrue(Thread.interrupted());
    PenaltyPath finished = cancelled.partialResult(CrossValidation.class).orElseThrow().path();
    assertEquals(Termination.CANCELLED, finished.termination());
    assertTrue(finished.size() > 0);
  }

  @Test
  void eachKindOfTroubleHasItsException() {
    assertEquals(
        "c must be a number from 1e-100 to 1e+100, got '-1.0'",
        assertThrows(IllegalArgumentException.class, () -> Options.builder().c(-1).build())
            .getMessage());
    assertTrue(
        assertThrows(IOException.class, () -> Dataset.read(folder.resolve("ausländisch")))
            .getMessage()
            .contains("ausländisch"));
    assertTrue(
        assertThrows(DataException.class, () -> Fixtures.parse("1 1:1\n0 1:x\n"))
            .getMessage()
            .startsWith("the stream:2: "));
    assertThrows(
        DataException.class, () -> Dataset.csr(new int[] {0, 4, 2, 4}, FEATURES, VALUES).build());
    assertThrows(
        IllegalArgumentException.class,
        () -> Dataset.csr(OFFSETS, FEATURES, VALUES).labels(VALUES).build());
    assertThrows(NullPointerException.class, () -> Model.fromBytes(null));
    assertThrows(IllegalArgumentException.class, () -> Options.builder().positive("a\0b").build());
  }
}
