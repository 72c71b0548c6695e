package org.partisim.model.workload;

import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.SystemCost;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;

/**
 * What the log cleaner leaves of one partition of a compacted topic, and the work that takes. Keys
 * are counted and not tracked. They are taken to be equally popular, which leaves the most.
 */
public final class Compaction {
  /** The cleaner's map has 24 bytes for each key, and is filled to nine tenths. */
  private static final double MAP_BYTES_PER_KEY = 24 / 0.9;

  /** At a dirty ratio of 1 a log is never cleaned; this keeps the arithmetic finite. */
  private static final double HIGHEST_RATIO = 0.9999;

  private final double keys;
  private final double recordBytes;
  private final double dirtyPerClean;
  private final double minLagSeconds;
  private final double maxLagSeconds;
  private final double backoffSeconds;
  private final double passBytes;

  /** {@code keys} is the partition's number of different keys, which may be infinite. */
  Compaction(Settings topic, double keys, double recordBytes) {
    this.keys = keys;
    this.recordBytes = recordBytes;
    double ratio = Math.min(HIGHEST_RATIO, topic.decimal(Setting.MIN_DIRTY_RATIO));
    dirtyPerClean = ratio / (1 - ratio);
    minLagSeconds = topic.decimal(Setting.MIN_COMPACTION_LAG_MS) / 1e3;
    maxLagSeconds = topic.decimal(Setting.MAX_COMPACTION_LAG_MS) / 1e3;
    backoffSeconds = topic.decimal(Setting.CLEANER_BACKOFF_MS) / 1e3;
    double mapKeys =
        topic.decimal(Setting.CLEANER_BUFFER_BYTES)
            / topic.decimal(Setting.CLEANER_THREADS)
            / MAP_BYTES_PER_KEY;
    passBytes = keys > mapKeys ? mapKeys * recordBytes : Double.POSITIVE_INFINITY;
  }

  /** The last record of every key. */
  public double liveBytes() {
    return keys * recordBytes;
  }

  /** The new bytes at which a log with so many clean ones is cleaned again. */
  public double dirtyBytes(double cleanBytes, double bytesPerSecond) {
    double byRatio = dirtyPerClean == 0 ? 0 : cleanBytes * dirtyPerClean;
    return Math.min(byRatio, bytesPerSecond * maxLagSeconds);
  }

  /** The age below which records are left alone. */
  public double minLagSeconds() {
    return minLagSeconds;
  }

  double maxLagSeconds() {
    return maxLagSeconds;
  }

  /** What the log holds when the cleaner comes to it, apart from the active segment. */
  double peakBytes(double bytesPerSecond) {
    return meanBytes(bytesPerSecond)
        + dirtyBytes(liveBytes(), bytesPerSecond) / 2
        + bytesPerSecond * backoffSeconds;
  }

  /** What it holds halfway between two cleanings. */
  double meanBytes(double bytesPerSecond) {
    return liveBytes()
        + dirtyBytes(liveBytes(), bytesPerSecond) / 2
        + bytesPerSecond * minLagSeconds;
  }

  /** The different keys among some records that all differ and some that came after them. */
  public double survivors(double cleanRecords, double dirtyRecords) {
    if (cleanRecords >= keys || Double.isInfinite(keys)) {
      return Double.isInfinite(keys) ? cleanRecords + dirtyRecords : keys;
    }
    double unseen = keys <= 1 ? 0 : StrictMath.exp(dirtyRecords * StrictMath.log1p(-1 / keys));
    return keys - (keys - cleanRecords) * unseen;
  }

  /**
   * The bytes that the cleaner writes for each one appended. A pass rewrites the whole clean part,
   * and takes in whole segments, as many as its map has room for.
   */
  public double writtenPerByte(double bytesPerSecond, double segmentBytes) {
    if (Double.isInfinite(keys)) {
      // Nothing is ever removed, so the log is rewritten each time that it has grown by the ratio.
      return 1 + 1 / Math.max(dirtyPerClean, 1 - HIGHEST_RATIO);
    }
    double dirty =
        Math.max(dirtyBytes(liveBytes(), bytesPerSecond), bytesPerSecond * backoffSeconds);
    return liveBytes() / Math.min(passBytes, Math.max(dirty, segmentBytes));
  }

  /** It reads new records twice, for their keys and to copy them, and the clean part once. */
  public static double readPerByte(double writtenPerByte) {
    return 2 + writtenPerByte;
  }

  /** The cleaner's CPU for each byte that it reads. */
  public double nanosPerByteRead(Hardware broker) {
    return broker.cpuNanos(SystemCost.CLEAN_RECORD) / recordBytes
        + broker.cpuNanos(SystemCost.CLEAN_KIB) / 1024;
  }
}
