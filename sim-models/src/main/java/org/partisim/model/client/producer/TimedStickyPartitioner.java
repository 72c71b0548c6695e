package org.partisim.model.client.producer;

import org.partisim.model.spec.Setting;

/** librdkafka's: a random partition, held for {@code sticky.partitioning.linger.ms}. */
final class TimedStickyPartitioner extends StickyPartitioner {
  private final long holdNanos;
  private final long[] heldUntil;

  TimedStickyPartitioner(Parts parts) {
    super(parts);
    holdNanos =
        setup.settings.isStated(Setting.STICKY_LINGER_MS)
            ? setup.settings.nanos(Setting.STICKY_LINGER_MS)
            : 2 * setup.config.lingerNanos();
    heldUntil = new long[routes.topicCount];
  }

  @Override
  boolean movesOn(int topic, PartitionQueue current, long sentAt) {
    return sentAt >= heldUntil[topic];
  }

  @Override
  long stay(int topic, PartitionQueue current, long sentAt, double gapNanos) {
    return Math.max(1, (long) Math.ceil((heldUntil[topic] - sentAt) / gapNanos));
  }

  @Override
  void onMoved(int topic, long sentAt) {
    heldUntil[topic] = sentAt + holdNanos;
  }

  @Override
  long nextToStartBatch() {
    return 1;
  }
}
