package org.partisim.model.analysis;

import java.util.Arrays;

/** What one producer entry wrote to a topic entry, or one group read of it, over a span of time. */
final class Flow {
  /**
   * Whose flow it is.
   *
   * @param client the producer entry or the group
   */
  record Key(String topic, String client, boolean isGroup) {}

  /** What is counted. Only {@link #CONSUMED} belongs to a group. */
  enum Count {
    OFFERED,
    PRODUCED,
    VALUE_BYTES,
    STORED_BYTES,
    BATCHES,
    BATCH_BYTES,
    REQUESTS,
    CONSUMED
  }

  private static final int COUNTS = Count.values().length;

  final Key key;

  /** Until the acknowledgement, or for a group until the poll. */
  final Latencies latency = new Latencies();

  private final double[] counts = new double[COUNTS];

  Flow(Key key) {
    this.key = key;
  }

  void count(Count count, double amount) {
    counts[count.ordinal()] += amount;
  }

  double get(Count count) {
    return counts[count.ordinal()];
  }

  void add(Flow other, double times) {
    for (int i = 0; i < COUNTS; i++) {
      counts[i] += other.counts[i] * times;
    }
    latency.add(other.latency, times);
  }

  /** Multiplies everything in it, so that one count comes to an amount. */
  void scaleTo(Count count, double amount) {
    Flow before = new Flow(key);
    before.add(this, 1);
    reset();
    add(before, before.get(count) > 0 ? amount / before.get(count) : 0);
  }

  void reset() {
    Arrays.fill(counts, 0);
    latency.reset();
  }
}
