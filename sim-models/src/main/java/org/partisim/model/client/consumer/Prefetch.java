package org.partisim.model.client.consumer;

import org.partisim.model.spec.Client;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Settings;

/** How far a consumer fetches ahead of its application. */
enum Prefetch {
  /**
   * Java from 4.0 asks a broker for more only when the application has taken all that it last sent.
   */
  BY_BROKER,
  /** Earlier Java clients ask, after each poll, for the partitions that have nothing buffered. */
  BY_PARTITION,
  /** librdkafka keeps fetching into a queue, and backs off when that is full. */
  QUEUE;

  static Prefetch of(Settings consumer) {
    if (consumer.client() == Client.LIBRDKAFKA) {
      return QUEUE;
    }
    return consumer.has(Feature.FETCH_AFTER_BUFFER) ? BY_BROKER : BY_PARTITION;
  }
}
