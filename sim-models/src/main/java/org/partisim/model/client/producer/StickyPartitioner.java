package org.partisim.model.client.producer;

import java.util.Arrays;
import org.partisim.model.workload.Spread;

/** Keeps each topic's keyless records on one partition for a while. Subclasses say how long. */
abstract class StickyPartitioner extends ScatteringPartitioner {
  private static final int DRAWS = 64;

  /** Each topic's current lane, or -1 before its first record. */
  final int[] lanes;

  private Spread spread;

  StickyPartitioner(Parts parts) {
    super(parts);
    lanes = new int[routes.topicCount];
    Arrays.fill(lanes, -1);
    spread = setup.spread(routes.partitions);
  }

  /** Whether a record that is about to be sent makes its topic move on first. */
  abstract boolean movesOn(int topic, PartitionQueue current, long sentAt);

  /** How many records, from one sent now, may go to the topic's queue without asking again. */
  abstract long stay(int topic, PartitionQueue current, long sentAt, double gapNanos);

  /** Whether to take a lane that was drawn. */
  boolean accepts(int topic, int lane) {
    return true;
  }

  void onMoved(int topic, long sentAt) {}

  void onAppended(int topic, long records, long newBatches) {}

  @Override
  final int targets() {
    return routes.topicCount;
  }

  @Override
  final int drawTarget() {
    return random.nextInt(routes.topicCount);
  }

  @Override
  final double shareOf(int topic) {
    return 1.0 / routes.topicCount;
  }

  @Override
  final boolean appendTo(int topic, long sentAt) {
    return appendTo(topic, 1, (double) sentAt, 1) == 1;
  }

  @Override
  final long appendTo(int topic, long records, double firstAt, double gapNanos) {
    long done = 0;
    while (done < records) {
      double at = firstAt + done * gapNanos;
      if (lanes[topic] < 0
          || !routes.hasLeader(lanes[topic])
          || movesOn(topic, routes.queue(lanes[topic]), (long) at)) {
        lanes[topic] = draw(topic);
        onMoved(topic, (long) at);
      }
      PartitionQueue queue = routes.queue(lanes[topic]);
      long wanted = Math.min(records - done, stay(topic, queue, (long) at, gapNanos));
      long batchesBefore = accumulator.createdBatches();
      long appended = accumulator.append(queue, wanted, at, gapNanos);
      onAppended(topic, appended, accumulator.createdBatches() - batchesBefore);
      done += appended;
      if (appended < wanted) {
        break;
      }
    }
    return done;
  }

  /** A partition with a leader, if one turns up. */
  private int draw(int topic) {
    if (spread.partitions() != routes.partitions) {
      spread = setup.spread(routes.partitions);
    }
    int lane = 0;
    for (int i = 0; i < DRAWS; i++) {
      lane = spread.draw(random) * routes.topicCount + topic;
      if (routes.hasLeader(lane) && (routes.partitions == 1 || accepts(topic, lane))) {
        break;
      }
    }
    return lane;
  }

  /** Records to the end of the open batch, or of a new one. */
  final long restOfBatch(PartitionQueue queue) {
    int room = accumulator.roomInOpenBatch(queue);
    return room > 0 ? room : setup.batchCapacity;
  }

  @Override
  long nextToStartBatch() {
    return routes.topicCount == 1 && lanes[0] >= 0
        ? accumulator.roomInOpenBatch(routes.queue(lanes[0])) + 1
        : 1;
  }

  @Override
  long nextToFillBatch(int fullest) {
    if (routes.topicCount > 1 || lanes[0] < 0) {
      return nextToFillBatch(fullest, 1.0 / routes.topicCount);
    }
    PartitionQueue current = routes.queue(lanes[0]);
    return current.open != null
        ? accumulator.roomInOpenBatch(current) + 1
        : nextToFillBatch(fullest, 1);
  }
}
