package org.sparsel1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.sparsel1.internal.Handle;
import org.sparsel1.internal.Native;

/** Runs the native reader. A table is read like a model unless that is null. */
final class Reading {
  private Reading() {}

  static Dataset read(Path path, ReadOptions options, Purpose purpose, Handle like)
      throws IOException {
    try (Handle given = options.toNative()) {
      return finish(Native.sl1_start_reading(path, given, purpose.code, like, 0));
    }
  }

  static Dataset read(InputStream text, ReadOptions options, Purpose purpose, Handle like)
      throws IOException {
    try (Handle given = options.toNative()) {
      return finish(
          Native.sl1_start_parsing(
              text.readAllBytes(), "the stream", given, purpose.code, like, 0));
    }
  }

  private static Dataset finish(Handle started) {
    return Jobs.finish(started, Jobs.NO_LISTENER, job -> new Dataset(Native.sl1_job_dataset(job)));
  }
}
