package org.partisim.model.protocol;

/** How far into a log a reader may read. */
public enum ReadLimit {
  /** A follower copies everything. */
  LOG_END,
  /** A consumer sees what the whole ISR has. */
  HIGH_WATERMARK
}
