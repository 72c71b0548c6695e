package org.partisim.model.autoscale;

/** What a policy is attached to, and so what it changes the number of. */
public enum Target {
  /** Consumers. */
  GROUP,
  /** Partitions. */
  TOPIC,
  /** Brokers. */
  CLUSTER
}
