package org.sparsel1.internal;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.LongConsumer;

/** A native object. It is destroyed once it is closed or unreachable, and no call is using it. */
public final class Handle implements AutoCloseable {
  private static final long CLOSED = -1;
  private static final Cleaner CLEANER = Cleaner.create();

  // Threads count themselves on separate cache lines, so that scoring scales with the cores.
  private static final int STRIPES =
      Integer.highestOneBit(Math.min(2 * Runtime.getRuntime().availableProcessors(), 32));
  private static final int INTS_PER_LINE = 16;

  private final long address;
  private final AtomicIntegerArray users = new AtomicIntegerArray(STRIPES * INTS_PER_LINE);
  private final Cleaner.Cleanable destroyOnce;
  private volatile boolean closed;

  Handle(long address, LongConsumer destroy) {
    this.address = address;
    destroyOnce = CLEANER.register(this, () -> destroy.accept(address));
  }

  // It never throws, since a call with two handles has to leave both.
  static long enter(Handle handle) {
    if (handle == null) {
      return 0;
    }
    handle.users.getAndIncrement(ownStripe());
    return handle.closed ? CLOSED : handle.address;
  }

  static void leave(Handle handle) {
    if (handle == null) {
      return;
    }
    handle.users.getAndDecrement(ownStripe());
    if (handle.closed) {
      handle.destroyIfUnused();
    }
    Reference.reachabilityFence(handle);
  }

  @Override
  public void close() {
    closed = true;
    destroyIfUnused();
  }

  private static int ownStripe() {
    return ((int) Thread.currentThread().threadId() & (STRIPES - 1)) * INTS_PER_LINE;
  }

  private void destroyIfUnused() {
    for (int stripe = 0; stripe < users.length(); stripe += INTS_PER_LINE) {
      if (users.get(stripe) != 0) {
        return;
      }
    }
    destroyOnce.clean();
  }
}
