package org.partisim.model.protocol;

/** How far into a log a reader may read. */
public enum ReadLimit {
  /** A follower copies everything. */
  LOG_END,
  /** A consumer sees what the whole ISR has. */
  HIGH_WATERMARK,
  /** With {@code read_committed} it stops at the first transaction that has not ended. */
  LAST_STABLE_OFFSET
}
