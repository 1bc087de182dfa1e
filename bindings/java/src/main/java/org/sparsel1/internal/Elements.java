package org.sparsel1.internal;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;

/** A whole array or a whole direct buffer in the machine's byte order, with its native type. */
public record Elements(Object source, int type) {
  /** Takes what remains of the buffer, which is left as it is. */
  public static Elements of(Buffer buffer) {
    int size = buffer.remaining();
    if (buffer instanceof IntBuffer ints) {
      Object source = asItIs(ints, ints.order());
      return new Elements(
          source != null ? source : IntBuffer.allocate(size).put(ints.slice()).array(),
          Native.SL1_INT32);
    }
    if (buffer instanceof LongBuffer longs) {
      Object source = asItIs(longs, longs.order());
      return new Elements(
          source != null ? source : LongBuffer.allocate(size).put(longs.slice()).array(),
          Native.SL1_INT64);
    }
    if (buffer instanceof FloatBuffer floats) {
      Object source = asItIs(floats, floats.order());
      return new Elements(
          source != null ? source : FloatBuffer.allocate(size).put(floats.slice()).array(),
          Native.SL1_FLOAT32);
    }
    if (buffer instanceof DoubleBuffer doubles) {
      Object source = asItIs(doubles, doubles.order());
      return new Elements(
          source != null ? source : DoubleBuffer.allocate(size).put(doubles.slice()).array(),
          Native.SL1_FLOAT64);
    }
    throw new IllegalArgumentException("a buffer must hold ints, longs, floats or doubles");
  }

  // Null if the elements have to be copied.
  private static Object asItIs(Buffer buffer, ByteOrder order) {
    if (buffer.isDirect()) {
      return order == ByteOrder.nativeOrder() ? buffer.slice() : null;
    }
    boolean isWhole = buffer.hasArray() && buffer.remaining() == Array.getLength(buffer.array());
    return isWhole ? buffer.array() : null;
  }
}
