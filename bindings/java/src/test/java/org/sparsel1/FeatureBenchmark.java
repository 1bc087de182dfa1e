package org.sparsel1;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;

/** Java's part of tests/bench/features.py, which describes what it prints. */
final class FeatureBenchmark {
  private FeatureBenchmark() {}

  static void run(Path file, Path saved, List<String> tasks) throws Exception {
    Dataset data = report(() -> Dataset.read(file));
    Model model = (Model) train(data, tasks.get(0));
    for (String task : tasks.subList(1, tasks.size())) {
      train(data, task);
    }
    report(() -> model.predict(Prediction.PROBABILITY, data));
    report(() -> model.evaluate(data));
    report(() -> {
      model.save(saved);
      return null;
    });
    report(() -> Model.load(saved));
    report(() -> model.export(ExportFormat.ONNX_SPARSE));
  }

  private static Object train(Dataset data, String task) throws Exception {
    String[] words = task.split("[ =]");
    Options.Builder options = Options.builder();
    for (int k = 1; k < words.length; k += 2) {
      options.set(words[k], words[k + 1]);
    }
    Trainer trainer = new Trainer(options.build());
    return switch (words[0]) {
      case "fit" -> report(() -> trainer.fit(data));
      case "path" -> report(() -> trainer.fitPath(data));
      default -> report(() -> trainer.crossValidate(data));
    };
  }

  private static <T> T report(Callable<T> work) throws Exception {
    long end = System.nanoTime() + 300_000_000;
    for (long best = Long.MAX_VALUE; ; ) {
      long start = System.nanoTime();
      T result = work.call();
      best = Math.min(best, System.nanoTime() - start);
      if (System.nanoTime() > end) {
        System.out.println(best / 1e9);
        return result;
      }
    }
  }
}
