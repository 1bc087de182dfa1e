package org.sparsel1.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads the library from the jar. Each class loader gets a copy of its own, as the JVM demands. */
@SuppressWarnings("restricted") // Loading native code is this class's purpose.
final class NativeLibrary {
  private static final String PLATFORM =
      System.getProperty("os.name") + "-" + System.getProperty("os.arch");
  private static final String FILE = "libsparsel1_java.so";

  private NativeLibrary() {}

  static void load() {
    String given = System.getProperty("sparsel1.library");
    Path place = Path.of(given != null ? given : System.getProperty("java.io.tmpdir"));
    try {
      if (given != null) {
        System.load(place.toAbsolutePath().toString());
      } else {
        unpackAndLoad(place);
      }
    } catch (IOException | UnsatisfiedLinkError cause) {
      UnsatisfiedLinkError error =
          new UnsatisfiedLinkError(
              ("sparsel1 cannot load its native library for %s from %s: %s. The property"
                      + " sparsel1.library names another copy of %s.")
                  .formatted(PLATFORM, place, cause, FILE));
      error.initCause(cause);
      throw error;
    }
  }

  private static void unpackAndLoad(Path folder) throws IOException {
    try (InputStream packed = NativeLibrary.class.getResourceAsStream(PLATFORM + "/" + FILE)) {
      if (packed == null) {
        throw new UnsatisfiedLinkError("the jar has none for this platform");
      }
      Path copy = Files.createTempFile(folder, null, FILE);
      try {
        try (OutputStream out = Files.newOutputStream(copy)) {
          packed.transferTo(out);
        }
        System.load(copy.toAbsolutePath().toString());
      } finally {
        Files.delete(copy);
      }
    }
  }
}
