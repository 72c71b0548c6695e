package org.partisim.model.workload;

import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/** What a topic's settings keep of one partition, given the bytes that it takes each second. */
public final class Retention {
  /** A topic that never deletes anything is taken to hold a year of data. */
  public static final double HORIZON_SECONDS = 365 * 86_400;

  private final double seconds;
  private final double bytes;
  private final double segmentBytes;
  private final double rollSeconds;

  /** A segment that is due stays until the next check, and its files for a delay after that. */
  private final double lingerSeconds;

  /** {@code topic} is the brokers' settings as the topic sees them. */
  public Retention(Settings topic) {
    seconds = limit(topic.number(Setting.RETENTION_MS)) / 1e3;
    bytes = limit(topic.number(Setting.RETENTION_BYTES));
    segmentBytes = (double) topic.number(Setting.SEGMENT_BYTES);
    rollSeconds = topic.number(Setting.SEGMENT_MS) / 1e3;
    lingerSeconds =
        topic.number(Setting.RETENTION_CHECK_INTERVAL_MS) / 1e3
            + topic.number(Setting.FILE_DELETE_DELAY_MS) / 1e3;
  }

  private static double limit(long setting) {
    return setting < 0 ? Double.POSITIVE_INFINITY : (double) setting;
  }

  /** The age at which records are deleted, which may be infinite. */
  public double seconds() {
    return seconds;
  }

  /** The size beyond which records are deleted, which may be infinite. */
  public double bytes() {
    return bytes;
  }

  /** The size at which a segment rolls, by {@code segment.bytes} or by age. */
  public double segmentBytes(double bytesPerSecond) {
    return bytesPerSecond == 0
        ? segmentBytes
        : Math.max(1, Math.min(segmentBytes, bytesPerSecond * rollSeconds));
  }

  /** What must be kept, which is infinite if nothing is ever deleted. */
  public double keptBytes(double bytesPerSecond) {
    return bytesPerSecond == 0 ? 0 : Math.min(bytes, bytesPerSecond * seconds);
  }

  /** The most that the partition has on disk. Only whole segments are deleted, and not at once. */
  public double peakBytes(double bytesPerSecond) {
    return bytesPerSecond == 0
        ? 0
        : keptBytes(bytesPerSecond) + segmentBytes(bytesPerSecond) + bytesPerSecond * lingerSeconds;
  }
}
