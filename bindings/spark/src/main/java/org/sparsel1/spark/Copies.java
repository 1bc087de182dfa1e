package org.sparsel1.spark;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.spark.HashPartitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * The cached copies of the blocks, and the rounds over them. They hold only byte arrays, so Spark
 * can spill them, and compute them again after a loss.
 */
final class Copies implements AutoCloseable {
  /** The most replies that the driver or a task takes in. */
  static final int FAN_IN = 8;

  private final JavaSparkContext context;
  private final String tag = "sparsel1-" + UUID.randomUUID();
  private final Map<Integer, JavaRDD<byte[]>> copies = new HashMap<>();
  private final Map<Integer, Broadcast<byte[]>> narrowings = new HashMap<>();
  private final List<Training.Round> rounds = new ArrayList<>();

  Copies(JavaRDD<byte[]> packed) {
    context = JavaSparkContext.fromSparkContext(packed.context());
    keep(0, packed);
    context.addJobTag(tag);
  }

  List<Training.Round> rounds() {
    return List.copyOf(rounds);
  }

  /** Replies are added in order of partition. treeAggregate's order would follow timing. */
  byte[] reply(int copy, byte[] request) {
    long start = System.nanoTime();
    Broadcast<byte[]> sent = context.broadcast(request);
    try {
      JavaRDD<byte[]> replies =
          copies
              .get(copy)
              .mapPartitions(blocks -> List.of(Replies.toRequest(sent.value(), blocks)).iterator());
      while (replies.getNumPartitions() > FAN_IN) {
        replies = sumInGroups(replies);
      }
      byte[] sum = Replies.sum(replies.collect().iterator());
      rounds.add(new Training.Round(request.length, sum.length, (System.nanoTime() - start) / 1e9));
      return sum;
    } finally {
      release(sent::destroy);
    }
  }

  /** A round costs a task and a reply for each partition, so a core gets no more than one. */
  void narrow(int copy, byte[] request) {
    drop(copy);
    Broadcast<byte[]> sent = context.broadcast(request);
    Optional.ofNullable(narrowings.put(copy, sent)).ifPresent(Broadcast::destroy);
    JavaRDD<byte[]> source = copies.get(copy - 1);
    if (copy == 1 && source.getNumPartitions() > context.defaultParallelism()) {
      source = source.coalesce(context.defaultParallelism());
    }
    keep(copy, source.mapPartitions(blocks -> Replies.narrow(sent.value(), blocks)));
  }

  void drop(int copy) {
    Optional.ofNullable(copies.remove(copy)).ifPresent(blocks -> blocks.unpersist(false));
  }

  @Override
  public void close() {
    release(() -> {
      context.removeJobTag(tag);
      context.cancelJobsWithTag(tag); // An interrupt ends only the wait for a round.
      List.copyOf(copies.keySet()).forEach(this::drop);
      narrowings.values().forEach(Broadcast::destroy);
    });
  }

  // Spark waits for an answer, which a pending interrupt would cut short.
  private void release(Runnable action) {
    boolean wasInterrupted = Thread.interrupted();
    if (!context.sc().isStopped()) {
      action.run();
    }
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void keep(int copy, JavaRDD<byte[]> blocks) {
    copies.put(copy, blocks.setName("sparsel1 " + copy).persist(StorageLevel.MEMORY_AND_DISK()));
  }

  private static JavaRDD<byte[]> sumInGroups(JavaRDD<byte[]> replies) {
    int numGroups = (replies.getNumPartitions() + FAN_IN - 1) / FAN_IN;
    return replies
        .mapToPair(reply -> new Tuple2<>(TaskContext.getPartitionId(), reply))
        .repartitionAndSortWithinPartitions(new HashPartitioner(numGroups))
        .values()
        .mapPartitions(group -> List.of(Replies.sum(group)).iterator());
  }
}
