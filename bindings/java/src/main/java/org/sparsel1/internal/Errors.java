package org.sparsel1.internal;

import java.io.IOException;
import org.sparsel1.CancelledException;
import org.sparsel1.DataException;

/** The exception for each kind of native error. */
final class Errors {
  private Errors() {}

  // Native code calls this, so the compiler cannot tell which public methods throw IOException.
  static void raise(int kind, byte[] text) throws IOException {
    String message = Text.decode(text);
    switch (kind) {
      case Native.SL1_ERROR_ARGUMENT, Native.SL1_ERROR_OPTION ->
          throw new IllegalArgumentException(message);
      case Native.SL1_ERROR_DATA -> throw new DataException(message);
      case Native.SL1_ERROR_IO -> throw new IOException(message);
      case Native.SL1_ERROR_CANCELLED -> throw new CancelledException(null);
      case Native.SL1_ERROR_MEMORY -> throw new OutOfMemoryError("sparsel1: " + message);
      default -> throw new IllegalStateException("sparsel1: " + message);
    }
  }
}
