package org.partisim.model.measure;

import org.partisim.core.resource.Resource;

/**
 * A resource that may turn out to be the bottleneck.
 *
 * @param name in plain words: "the disk of broker-2"
 * @param remedy what would lift it: "a faster disk-write, or more brokers"
 */
public record Gauge(Kind kind, String name, String remedy, Resource resource) {
  /** Which utilisation column it counts towards, and how it ranks as a cause. */
  public enum Kind {
    /** A setting whose exhaustion drives hardware to its limit, and so explains more than that. */
    CAUSE,
    BROKER_CPU,
    BROKER_NETWORK,
    BROKER_DISK,
    CONTROLLER,
    /** Any other hardware, or a thread that only computes. */
    OTHER,
    /** A follower whose responses come back full. */
    FOLLOWER,
    /** A consumer's thread. It holds up no producer. */
    CONSUMER,
    /** A consumer whose responses come back full, as they also do when its thread is slow. */
    CONSUMER_FETCH,
    /** Something that also fills up when what lies behind it is slow: a pool or a connection. */
    WAITING
  }
}
