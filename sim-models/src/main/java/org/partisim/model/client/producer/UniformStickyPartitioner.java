package org.partisim.model.client.producer;

import java.util.function.IntPredicate;
import org.partisim.model.spec.RecordFormat;
import org.partisim.model.spec.Setting;

/**
 * KIP-794, from Kafka 3.3: stays for {@code batch.size} bytes and then to the end of the batch, or
 * for twice that at most. The adaptive draw favours partitions with fewer batches waiting.
 */
final class UniformStickyPartitioner extends StickyPartitioner {
  private final boolean adaptive;
  private final IntPredicate isNear;
  private final double recordBytes;
  private final double[] stayedBytes;
  private int longestQueue;
  private long longestAsOf = -1;

  UniformStickyPartitioner(Parts parts) {
    super(parts);
    isNear = parts.isNear();
    adaptive = setup.settings.flag(Setting.ADAPTIVE_PARTITIONING);
    recordBytes =
        (double) (setup.batchBytes(setup.batchCapacity) - RecordFormat.BATCH_HEADER)
            / setup.batchCapacity;
    stayedBytes = new double[routes.topicCount];
  }

  @Override
  boolean movesOn(int topic, PartitionQueue current, long sentAt) {
    boolean unfinished = accumulator.roomInOpenBatch(current) > 0;
    boolean moves = stayedBytes[topic] >= Math.max(1, setup.batchSize) * (unfinished ? 2 : 1);
    if (moves && !unfinished && current.open != null) {
      accumulator.close(current);
    }
    return moves;
  }

  @Override
  long stay(int topic, PartitionQueue current, long sentAt, double gapNanos) {
    long untilTwice = (long) Math.ceil((2 * setup.batchSize - stayedBytes[topic]) / recordBytes);
    return Math.max(1, Math.min(untilTwice, restOfBatch(current)));
  }

  @Override
  void onMoved(int topic, long sentAt) {
    stayedBytes[topic] = 0;
  }

  @Override
  void onAppended(int topic, long records, long newBatches) {
    stayedBytes[topic] += records * recordBytes + newBatches * RecordFormat.BATCH_HEADER;
  }

  /**
   * A partition's weight is the longest queue plus one, less its own; even until all are in use.
   */
  @Override
  boolean accepts(int topic, int lane) {
    if (!isNear.test(routes.leaderOf(lane))) {
      return false;
    }
    if (!adaptive || routes.used.size() < routes.partitions * routes.topicCount) {
      return true;
    }
    int waiting = routes.queue(lane).size;
    return waiting == 0 || random.nextInt(longestQueue(waiting) + 1) >= waiting;
  }

  /**
   * Kafka measures once per pass of the sender; here a measure lasts for as many batches as it
   * took.
   */
  private int longestQueue(int atLeast) {
    if (accumulator.createdBatches() > longestAsOf) {
      longestQueue = 0;
      int visited = 0;
      for (Destination destination : routes.destinations) {
        for (PartitionQueue queue = destination.firstActive();
            queue != null;
            queue = queue.nextActive) {
          longestQueue = Math.max(longestQueue, queue.size);
          visited++;
        }
      }
      longestAsOf = accumulator.createdBatches() + visited / 8;
    }
    return Math.max(longestQueue, atLeast);
  }

  @Override
  long nextToStartBatch() {
    long next = super.nextToStartBatch();
    return next == 1 ? 1 : Math.min(next, stay(0, routes.queue(lanes[0]), 0, 0) + 1);
  }
}
