package org.partisim.model.autoscale;

/** A policy at work on one group, topic or cluster. */
public interface Scaler {
  /** The time between readings. */
  long intervalNanos();

  /** The size wanted now. The reading's own size changes nothing. */
  Decision decide(Reading reading);
}
