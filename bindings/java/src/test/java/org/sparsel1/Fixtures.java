package org.sparsel1;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

final class Fixtures {
  static final Path ROOT = Path.of(System.getProperty("root"));
  static final Path SPAMBASE = ROOT.resolve("samples/data/spambase-train.svm");

  // Eight rows whose optimum at C = 2 is w = 2 ln(5/3) and b = ln 0.6.
  static final int[] OFFSETS = {0, 1, 2, 3, 4, 4, 4, 4, 4};
  static final int[] FEATURES = {1, 1, 1, 1};
  static final double[] VALUES = {1, 1, 1, 1};
  static final int[] LABELS = {1, 1, 1, 0, 1, 0, 0, 0};
  static final double WEIGHT = 2 * Math.log(5.0 / 3);
  static final Trainer EXACT = new Trainer(Options.builder().c(2).tolerance(1e-14).build());

  private Fixtures() {}

  static Dataset eightRows() {
    return Dataset.csr(OFFSETS, FEATURES, VALUES).labels(LABELS).build();
  }

  static Dataset parse(String text) throws IOException {
    return Dataset.read(new ByteArrayInputStream(text.getBytes(UTF_8)), ReadOptions.defaults());
  }

  /** Returns what the command prints. */
  static String command(Object... arguments) throws Exception {
    List<String> words =
        Stream.concat(Stream.of(ROOT.resolve("build/bin/sparsel1")), Stream.of(arguments))
            .map(Object::toString)
            .toList();
    Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), output);
    return output;
  }

  static <T> T throughSerialization(T object, Class<T> type) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(object);
    }
    return type.cast(
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject());
  }
}
