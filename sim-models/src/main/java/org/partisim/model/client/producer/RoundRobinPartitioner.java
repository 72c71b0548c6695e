package org.partisim.model.client.producer;

import org.partisim.model.spec.Feature;

/** Deals records in turn over the partitions that have a leader: Kafka's default up to 2.3. */
final class RoundRobinPartitioner extends Partitioner {
  /**
   * From Kafka 2.4 to 3.9, a record that would begin a batch asks again, and so skips a partition.
   */
  private final boolean asksTwice;

  private int lane;

  RoundRobinPartitioner(Parts parts) {
    super(parts);
    asksTwice =
        setup.java
            && setup.settings.has(Feature.STICKY_PARTITIONER)
            && !setup.settings.has(Feature.PARTITIONER_ASKED_ONCE);
    lane = random.nextInt(lanes());
  }

  private int lanes() {
    return routes.partitions * routes.topicCount;
  }

  @Override
  long append(long records, double firstAt, double gapNanos) {
    int lanes = lanes();
    boolean allLed = routes.nowhere.queueCount() == 0;
    long laps = allLed && !asksTwice ? Math.min(records, accumulator.sureRoom(lanes)) / lanes : 0;
    for (int i = 0; i < lanes && laps > 0; i++) {
      accumulator.append(
          routes.queue((lane + i) % lanes), laps, firstAt + i * gapNanos, lanes * gapNanos);
    }
    for (long done = laps * lanes; done < records; done++) {
      skipLeaderless(lanes);
      if (asksTwice && accumulator.roomInOpenBatch(routes.queue(lane)) == 0) {
        lane = (lane + 1) % lanes;
        skipLeaderless(lanes);
      }
      if (!accumulator.append(routes.queue(lane), (long) (firstAt + done * gapNanos))) {
        return done;
      }
      lane = (lane + 1) % lanes;
    }
    return records;
  }

  private void skipLeaderless(int lanes) {
    for (int skipped = 0; skipped < lanes && !routes.hasLeader(lane); skipped++) {
      lane = (lane + 1) % lanes;
    }
  }

  @Override
  long nextToFillBatch(int fullest) {
    return nextToFillBatch(fullest, 1.0 / lanes());
  }
}
