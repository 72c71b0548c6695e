package org.partisim.model.workload;

import org.jspecify.annotations.Nullable;
import org.partisim.model.profile.Machine;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.Settings;
import org.partisim.model.spec.TopicSpec;

/** What a topic's settings keep of one partition, given the bytes that it takes each second. */
public final class Retention {
  /** A topic that never deletes anything is taken to hold a year of data. */
  public static final double HORIZON_SECONDS = 365 * 86_400;

  /** The age and the size beyond which segments are deleted. Either may be infinite. */
  public record Limit(double seconds, double bytes) {
    private static final Limit NONE = new Limit(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

    /** What must be kept, which is infinite if nothing is ever deleted. */
    public double keptBytes(double bytesPerSecond) {
      return bytesPerSecond == 0 ? 0 : Math.min(bytes, bytesPerSecond * seconds);
    }
  }

  private final Limit whole;
  private final Limit local;
  private final boolean tiered;
  private final @Nullable Compaction compaction;
  private final double segmentBytes;
  private final double rollSeconds;

  /** A segment that is due stays until the next check, and its files for a delay after that. */
  private final double lingerSeconds;

  /** For one of a scenario's topics, or for one of Kafka's own. */
  public Retention(Scenario scenario, TopicSpec spec) {
    Settings topic = scenario.cluster().settings().forTopic(spec.config());
    String policy = topic.text(Setting.CLEANUP_POLICY);
    whole =
        policy.contains("delete")
            ? limit(topic, Setting.RETENTION_MS, Setting.RETENTION_BYTES)
            : Limit.NONE;
    compaction = policy.contains("compact") ? compaction(scenario, spec, topic) : null;
    tiered =
        topic.flag(Setting.REMOTE_STORAGE)
            && topic.kafka().has(Feature.TIERED_STORAGE)
            && compaction == null;
    Limit onDisk =
        tiered ? limit(topic, Setting.LOCAL_RETENTION_MS, Setting.LOCAL_RETENTION_BYTES) : whole;
    local = new Limit(Math.min(whole.seconds, onDisk.seconds), Math.min(whole.bytes, onDisk.bytes));
    segmentBytes = topic.decimal(Setting.SEGMENT_BYTES);
    rollSeconds =
        Math.min(
            topic.decimal(Setting.SEGMENT_MS) / 1e3,
            compaction == null ? Double.POSITIVE_INFINITY : compaction.maxLagSeconds());
    lingerSeconds =
        (topic.decimal(Setting.RETENTION_CHECK_INTERVAL_MS)
                + topic.decimal(Setting.FILE_DELETE_DELAY_MS)
                + (tiered ? topic.decimal(Setting.REMOTE_TASK_INTERVAL_MS) : 0))
            / 1e3;
  }

  private static Limit limit(Settings topic, Setting millis, Setting bytes) {
    return new Limit(orInfinite(topic.decimal(millis)) / 1e3, orInfinite(topic.decimal(bytes)));
  }

  private static double orInfinite(double setting) {
    return setting < 0 ? Double.POSITIVE_INFINITY : setting;
  }

  /** Producers draw from the same numbered keys, so the largest set holds the others. */
  private static Compaction compaction(Scenario scenario, TopicSpec spec, Settings topic) {
    double keys = 0;
    double recordBytes = 0;
    for (ProducerSpec writer : scenario.writers()) {
      if (writer.topic().equals(spec.name())) {
        Keys own = writer.keys();
        keys =
            Math.max(
                keys,
                own.present() && own.count() < Long.MAX_VALUE
                    ? (double) own.count() + own.hot().size()
                    : Double.POSITIVE_INFINITY);
        double rate = Load.longRunRate(scenario, writer, 0);
        recordBytes =
            Math.max(
                recordBytes,
                new Batching(scenario.cluster(), spec, writer).storedRecordBytes(rate));
      }
    }
    return keys == 0
        ? new Compaction(topic, Double.POSITIVE_INFINITY, Inflow.UNKNOWN_RECORD_BYTES)
        : new Compaction(topic, Math.max(1, keys / spec.partitions()), recordBytes);
  }

  /** What consumers can read, be it on the brokers' disks or in remote storage. */
  public Limit whole() {
    return whole;
  }

  /** What the brokers' disks keep. */
  public Limit local() {
    return local;
  }

  public boolean isTiered() {
    return tiered;
  }

  /** Null unless the topic is compacted. */
  public @Nullable Compaction compaction() {
    return compaction;
  }

  /** The size at which a segment rolls, by {@code segment.bytes} or by age. */
  public double segmentBytes(double bytesPerSecond) {
    return bytesPerSecond == 0
        ? segmentBytes
        : Math.max(1, Math.min(segmentBytes, bytesPerSecond * rollSeconds));
  }

  /** What the disk usually holds beside the active segment. It is infinite if nothing ever goes. */
  public double keptBytes(double bytesPerSecond) {
    double kept = local.keptBytes(bytesPerSecond);
    return compaction == null ? kept : Math.min(kept, compaction.meanBytes(bytesPerSecond));
  }

  /** The most that the partition has on disk. Only whole segments are deleted, and not at once. */
  public double peakBytes(double bytesPerSecond) {
    if (bytesPerSecond == 0) {
      return 0;
    }
    double segment = segmentBytes(bytesPerSecond);
    double deleted = local.keptBytes(bytesPerSecond) + segment + bytesPerSecond * lingerSeconds;
    // The cleaner leaves the active segment alone, and takes the closed ones whole.
    return compaction == null
        ? deleted
        : Math.min(deleted, compaction.peakBytes(bytesPerSecond) + 2 * segment);
  }

  /** How much of a stated size is on the disk. */
  public double localPart(double bytes, double bytesPerSecond) {
    if (!tiered || (Double.isInfinite(local.seconds) && Double.isInfinite(local.bytes))) {
      return bytes;
    }
    // The size lies within retention, so it came in at least this fast.
    double rate =
        Math.max(bytesPerSecond, bytes / Math.max(1, Math.min(HORIZON_SECONDS, whole.seconds)));
    return Math.min(bytes, local.keptBytes(rate) + segmentBytes(rate));
  }

  /** What remote storage holds of it, with {@link #HORIZON_SECONDS} of what is never deleted. */
  public double remoteBytes(double bytesPerSecond) {
    return tiered ? withinHorizon(whole.keptBytes(bytesPerSecond), bytesPerSecond) : 0;
  }

  /** The bytes a second that one broker's threads and its limit let it upload. */
  public static double mostUploadedPerSecond(ClusterSpec cluster) {
    Settings settings = cluster.settings();
    return Math.min(
        settings.decimal(Setting.REMOTE_COPY_BYTES_PER_SECOND),
        settings.integer(Setting.REMOTE_COPIER_THREADS)
            * cluster.hardware().get(Machine.REMOTE_STREAM));
  }

  /** An amount that is kept, or if that is infinite what comes in {@link #HORIZON_SECONDS}. */
  public static double withinHorizon(double bytes, double bytesPerSecond) {
    return Double.isFinite(bytes) ? bytes : bytesPerSecond * HORIZON_SECONDS;
  }
}
