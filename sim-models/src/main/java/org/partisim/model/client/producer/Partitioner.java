package org.partisim.model.client.producer;

import java.util.function.IntPredicate;
import org.partisim.core.RandomStream;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/** Puts records in partitions, in bulk where that gives the same result as one at a time. */
abstract class Partitioner {
  final ProducerSetup setup;
  final Routes routes;
  final RecordAccumulator accumulator;
  final RandomStream random;

  /**
   * The parts of one producer that a partitioner works with; {@code isNear} tests a broker for its
   * rack.
   */
  record Parts(
      ProducerSetup setup,
      Routes routes,
      RecordAccumulator accumulator,
      RandomStream random,
      IntPredicate isNear) {}

  Partitioner(Parts parts) {
    setup = parts.setup;
    routes = parts.routes;
    accumulator = parts.accumulator;
    random = parts.random;
  }

  /** The partitioner that the settings, the client library and its version call for. */
  static Partitioner of(Parts parts) {
    Settings settings = parts.setup.settings;
    String name = settings.text(Setting.PARTITIONER_CLASS);
    if (parts.setup.hashesKeys) {
      return new KeyPartitioner(parts);
    } else if (name.equals("round-robin")) {
      return new RoundRobinPartitioner(parts);
    } else if (settings.client() == Client.LIBRDKAFKA) {
      return new TimedStickyPartitioner(parts);
    } else if (name.equals("default") && settings.kafka().has(Feature.UNIFORM_STICKY_PARTITIONER)) {
      return new UniformStickyPartitioner(parts);
    } else if (name.equals("sticky") || settings.kafka().has(Feature.STICKY_PARTITIONER)) {
      return new BatchStickyPartitioner(parts);
    }
    return new RoundRobinPartitioner(parts);
  }

  /** Appends evenly spaced records until the buffer runs out, and returns how many went in. */
  abstract long append(long records, double firstAt, double gapNanos);

  /** The number, from 1, of the first coming record that may start a batch. */
  long nextToStartBatch() {
    return 1;
  }

  /**
   * The number of a coming record before which no batch is likely to fill, given the fullest open
   * one. The sender looks again then.
   */
  abstract long nextToFillBatch(int fullest);

  /** The same, for records that fall at random with at most this share on any one partition. */
  final long nextToFillBatch(int fullest, double largestShare) {
    int needed = setup.batchCapacity - fullest + 1;
    double likely = largestShare == 1 ? needed : Math.max(1, needed - 2 * Math.sqrt(needed));
    return Math.min(
        (long) (likely / largestShare),
        accumulator.sureRoom(routes.partitions * routes.topicCount) + 1);
  }
}
