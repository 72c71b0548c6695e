package org.partisim.model.capacity;

import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/** How much one log of a topic keeps. A limit that is not set is infinite. */
public record Retention(double seconds, double bytes, double segmentBytes, double rollSeconds) {
  public static Retention of(Settings topic) {
    long millis = topic.number(Setting.RETENTION_MS);
    long bytes = topic.number(Setting.RETENTION_BYTES);
    return new Retention(
        millis < 0 ? Double.POSITIVE_INFINITY : millis / 1e3,
        bytes < 0 ? Double.POSITIVE_INFINITY : (double) bytes,
        (double) topic.number(Setting.SEGMENT_BYTES),
        topic.number(Setting.SEGMENT_MS) / 1e3);
  }

  public double segmentSize(double bytesPerSecond) {
    return Math.min(segmentBytes, bytesPerSecond * rollSeconds);
  }

  /** Only whole segments are deleted, so at its peak a log holds one more than it must keep. */
  public double retainedBytes(double bytesPerSecond) {
    return bytesPerSecond == 0
        ? 0
        : Math.min(bytes, bytesPerSecond * seconds) + segmentSize(bytesPerSecond);
  }
}
