package example;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.sparsel1.Dataset;
import org.sparsel1.Model;
import org.sparsel1.Options;
import org.sparsel1.Trainer;

/** Trains a spam filter, saves it, loads it and scores a message. */
public final class SpamFilter {
  private SpamFilter() {}

  /** Takes the paths of the training data and of the model. */
  public static void main(String[] args) throws IOException {
    Trainer trainer = new Trainer(Options.builder().c(0.5).build());
    try (Dataset data = Dataset.read(Path.of(args[0]));
        Model model = trainer.fit(data)) {
      if (!model.summary().converged()) {
        System.err.println(model.summary().warning());
      }
      model.save(Path.of(args[1]));
    }

    try (Model model = Model.load(Path.of(args[1]))) {
      int[] features = {16, 52, 53}; // "free", "!" and "$"
      double[] percentages = {1.5, 0.8, 0.4};
      double probability = model.predictProbability(features, percentages);
      System.out.printf(Locale.ROOT, "spam with probability %.6f%n", probability);
    }
  }
}
