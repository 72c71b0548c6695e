package org.partisim.model.client.producer;

import java.util.BitSet;

/**
 * KIP-480, Kafka 2.4 to 3.2: stays until a new batch is needed, then draws another partition. A
 * slow broker's batches stay open longer, so it gets more of the records.
 */
final class BatchStickyPartitioner extends StickyPartitioner {
  /** Topics that have just moved, and may start a batch where they are. */
  private final BitSet arrived = new BitSet();

  BatchStickyPartitioner(Parts parts) {
    super(parts);
  }

  @Override
  boolean movesOn(int topic, PartitionQueue current, long sentAt) {
    boolean moves = accumulator.roomInOpenBatch(current) == 0 && !arrived.get(topic);
    if (moves && current.open != null) {
      accumulator.close(current);
    }
    return moves;
  }

  @Override
  long stay(int topic, PartitionQueue current, long sentAt, double gapNanos) {
    return restOfBatch(current);
  }

  @Override
  boolean accepts(int topic, int lane) {
    return lane != lanes[topic];
  }

  @Override
  void onMoved(int topic, long sentAt) {
    arrived.set(topic);
  }

  @Override
  void onAppended(int topic, long records, long newBatches) {
    arrived.set(topic, records == 0);
  }
}
