package org.sparsel1.spark;

import java.util.Iterator;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.sparsel1.internal.Handle;
import org.sparsel1.internal.Native;

/** What executors do with blocks. No native object outlives its task. */
final class Replies {
  static final byte[] NOTHING = {};

  private Replies() {}

  static byte[] toRequest(byte[] request, Iterator<byte[]> blocks) {
    try (Handle reply = Native.sl1_reply_create(request)) {
      blocks.forEachRemaining(block -> Native.sl1_reply_add_block(reply, block));
      return Native.sl1_reply_serialize(reply);
    }
  }

  static byte[] sum(Iterator<byte[]> replies) {
    try (Handle sum = Native.sl1_reply_create(NOTHING)) {
      replies.forEachRemaining(reply -> Native.sl1_reply_add_reply(sum, reply));
      return Native.sl1_reply_serialize(sum);
    }
  }

  static Iterator<byte[]> narrow(byte[] request, Iterator<byte[]> blocks) {
    Handle reply = Native.sl1_reply_create(request);
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> reply.close());
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return blocks.hasNext();
      }

      @Override
      public byte[] next() {
        return Native.sl1_reply_narrow_block(reply, blocks.next());
      }
    };
  }
}
