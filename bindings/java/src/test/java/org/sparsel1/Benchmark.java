package org.sparsel1;

import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.Problem;
import de.bwaldvogel.liblinear.SolverType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Prints one figure for tests/bench/bindings.py, which describes the tasks. */
final class Benchmark {
  private static volatile double sink;

  private Benchmark() {}

  public static void main(String[] args) throws Exception {
    Path file = Path.of(args[1]);
    if (args[0].equals("features")) {
      FeatureBenchmark.run(file, Path.of(args[2]), List.of(args).subList(3, args.length));
      return;
    }
    System.out.println(
        switch (args[0]) {
          case "fit" -> fit(file, Double.parseDouble(args[2]));
          case "cancel" -> cancel(file, args[2], Long.parseLong(args[3]));
          case "peer-fit" ->
              peerFit(
                  file, Double.parseDouble(args[2]), Double.parseDouble(args[3]), Path.of(args[4]));
          default -> rows(file, Files.readAllLines(Path.of(args[2])), args[0].equals("peer-rows"));
        });
  }

  private static double fit(Path file, double cost) throws Exception {
    Dataset data = Dataset.read(file);
    Trainer trainer = new Trainer(Options.builder().c(cost).intercept(false).build());
    long start = System.nanoTime();
    trainer.fit(data);
    return (System.nanoTime() - start) / 1e9;
  }

  private static double peerFit(Path file, double cost, double tolerance, Path saved)
      throws Exception {
    Linear.disableDebugOutput();
    Problem problem = Problem.readFromFile(file, -1);
    long start = System.nanoTime();
    var model = Linear.train(problem, new Parameter(SolverType.L1R_LR, cost, tolerance));
    double seconds = (System.nanoTime() - start) / 1e9;
    model.save(saved);
    return seconds;
  }

  private static double cancel(Path file, String work, long milliseconds) throws Exception {
    Dataset data = Dataset.read(file);
    Thread worker =
        new Thread(() -> {
          try {
            switch (work) {
              case "read" -> Dataset.read(file);
              case "fit" -> new Trainer(Options.builder().c(100).build()).fit(data);
              default -> new Trainer().crossValidate(data);
            }
          } catch (CancelledException | java.io.IOException _) {
            sink = 1;
          }
        });
    worker.start();
    Thread.sleep(milliseconds);
    long start = System.nanoTime();
    worker.interrupt();
    worker.join();
    return (System.nanoTime() - start) / 1e9;
  }

  private static double rows(Path file, List<String> lines, boolean byPeer) throws Exception {
    long[][] features =
        lines.stream()
            .map(line -> Arrays.stream(line.split(" ")).mapToLong(Long::parseLong).toArray())
            .toArray(long[][]::new);
    double[] values =
        IntStream.range(0, features[0].length).mapToDouble(k -> 0.01 * (k + 1)).toArray();
    if (!byPeer) {
      Model model = Model.load(file);
      return nanoseconds(
          lines.size(), row -> model.predict(Prediction.PROBABILITY, features[row], values));
    }
    var model = Linear.loadModel(file);
    Feature[][] nodes = new Feature[features.length][values.length];
    for (int row = 0; row < nodes.length; row++) {
      long[] own = features[row];
      Arrays.setAll(nodes[row], k -> new FeatureNode((int) own[k], values[k]));
    }
    double[] shares = new double[2];
    return nanoseconds(lines.size(), row -> Linear.predictProbability(model, nodes[row], shares));
  }

  private static double nanoseconds(int numRows, IntToDoubleFunction score) {
    double[] times = new double[2001];
    for (int round = 0; round < times.length; round++) {
      long start = System.nanoTime();
      double sum = 0;
      for (int row = 0; row < numRows; row++) {
        sum += score.applyAsDouble(row);
      }
      times[round] = (double) (System.nanoTime() - start) / numRows;
      sink = sum;
    }
    Arrays.sort(times);
    return times[times.length / 2];
  }
}
