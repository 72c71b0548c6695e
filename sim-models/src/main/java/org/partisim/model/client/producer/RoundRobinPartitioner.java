package org.partisim.model.client.producer;

/** Deals records in turn over the partitions that have a leader: Kafka's default up to 2.3. */
final class RoundRobinPartitioner extends Partitioner {
  private int lane;

  RoundRobinPartitioner(Parts parts) {
    super(parts);
    lane = random.nextInt(lanes());
  }

  private int lanes() {
    return routes.partitions * routes.topicCount;
  }

  @Override
  long append(long records, double firstAt, double gapNanos) {
    int lanes = lanes();
    boolean allLed = routes.nowhere.queueCount == 0;
    long laps = allLed ? Math.min(records, accumulator.sureRoom(lanes)) / lanes : 0;
    for (int i = 0; i < lanes && laps > 0; i++) {
      accumulator.append(
          routes.queue((lane + i) % lanes), laps, firstAt + i * gapNanos, lanes * gapNanos);
    }
    for (long done = laps * lanes; done < records; done++) {
      for (int skipped = 0; skipped < lanes && !routes.hasLeader(lane); skipped++) {
        lane = (lane + 1) % lanes;
      }
      if (!accumulator.append(routes.queue(lane), (long) (firstAt + done * gapNanos))) {
        return done;
      }
      lane = (lane + 1) % lanes;
    }
    return records;
  }

  @Override
  long nextToFillBatch(int fullest) {
    return nextToFillBatch(fullest, 1.0 / lanes());
  }
}
