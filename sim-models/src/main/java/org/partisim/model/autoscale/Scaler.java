package org.partisim.model.autoscale;

import java.util.Optional;
import org.partisim.core.Time;

/** A policy at work on one group, topic or cluster. */
public interface Scaler {
  /** The time between readings. */
  long intervalNanos();

  /** The size wanted now. The reading's own size changes nothing. */
  Decision decide(Reading reading);

  /**
   * The longest that a reading or a change goes on affecting its decisions. Fast-forward skips
   * nothing while a scaler may yet act, which by default is for ever.
   */
  default long memoryNanos() {
    return Time.NEVER;
  }

  /** The option that kept the last decision smaller than it would have been, if one did. */
  default Optional<String> heldBackBy() {
    return Optional.empty();
  }
}
