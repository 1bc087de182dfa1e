package org.sparsel1.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Objects;

/** Text as the C API takes it. */
final class Text {
  private static final Charset OF_FILE_NAMES =
      Charset.forName(System.getProperty("native.encoding"));

  private Text() {}

  static byte[] encode(String text) {
    if (Objects.requireNonNull(text, "a string is null").indexOf(0) >= 0) {
      throw new IllegalArgumentException("text cannot hold the character U+0000");
    }
    return (text + '\0').getBytes(UTF_8);
  }

  static byte[] encode(String[] texts) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    for (String text : texts) {
      packed.writeBytes(encode(text));
    }
    return packed.toByteArray();
  }

  static byte[] encode(Path path) {
    return (path.toFile().getPath() + '\0').getBytes(OF_FILE_NAMES);
  }

  static String decode(byte[] bytes) {
    return new String(bytes, UTF_8);
  }
}
