package org.partisim.model.storage;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.NEVER;
import static org.partisim.core.Time.SECOND;

import com.google.common.primitives.Doubles;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.partisim.model.metadata.History;
import org.partisim.model.metadata.Topic;
import org.partisim.model.metadata.TopicFamily;
import org.partisim.model.spec.TopicSpec;
import org.partisim.model.workload.Compaction;
import org.partisim.model.workload.Inflow;
import org.partisim.model.workload.Retention;
import org.partisim.model.workload.Workload;

/** What each partition holds when the run starts. */
public final class OldData {
  /** Data that nothing is adding to is taken to have come in over a day. */
  private static final double UNKNOWN_AGE_SECONDS = 86_400;

  /** Steps of this size scatter successive partitions evenly between 0 and 1. */
  private static final double GOLDEN_RATIO = 0.6180339887498949;

  private final History history;
  private final Map<TopicFamily, Inflow> inflows = new HashMap<>();

  /** The share of what retention would hold that the disks have room for. */
  private final double fitting;

  private final double diskBytes;
  private final boolean any;

  /** {@code diskBytes} is the most that a broker can hold. */
  public OldData(History history, Workload workload, int brokers, double diskBytes) {
    this.history = history;
    this.diskBytes = diskBytes;
    double wanted = 0;
    double stated = 0;
    for (TopicFamily family : history.families()) {
      TopicSpec spec = family.spec();
      inflows.put(family, workload.inflow(spec));
      double copies = (double) spec.count() * spec.replication();
      if (spec.sizeBytes() != TopicSpec.FULL) {
        stated +=
            copies
                * family
                    .retention()
                    .localPart(
                        (double) spec.sizeBytes() / spec.partitions(),
                        inflow(family).bytesPerSecond() / spec.partitions())
                * spec.partitions();
      } else if (workload.isWritten(spec.name())) {
        wanted +=
            copies
                * IntStream.range(0, spec.partitions())
                    .mapToDouble(index -> retainedBytes(family, index))
                    .sum();
      }
    }
    any = wanted + stated > 0;
    fitting =
        wanted == 0 ? 1 : Doubles.constrainToRange((brokers * diskBytes - stated) / wanted, 0, 1);
  }

  /** Whether any partition has old data. */
  public boolean exists() {
    return any;
  }

  /** Partitions differ in how far they are through their active segment. */
  private static double scatter(int number) {
    return (number + 1) * GOLDEN_RATIO % 1;
  }

  private Inflow inflow(TopicFamily family) {
    return requireNonNull(inflows.get(family));
  }

  private double retainedBytes(TopicFamily family, int index) {
    double rate = inflow(family).bytesPerSecond(index);
    Retention retention = family.retention();
    double held = Retention.withinHorizon(retention.keptBytes(rate), rate);
    return rate == 0
        ? 0
        : Math.min(diskBytes, held + scatter(index) * retention.segmentBytes(rate));
  }

  /** What a partition has on each replica's disk. */
  public long bytes(int partition) {
    if (!any || !history.isInitial(partition)) {
      return 0;
    }
    Topic topic = history.topicOf(partition);
    TopicFamily family = topic.family();
    int index = topic.indexOf(partition);
    if (family.spec().sizeBytes() == TopicSpec.FULL) {
      return (long) (fitting * retainedBytes(family, index));
    }
    double stated = statedBytes(family, index);
    return (long) family.retention().localPart(stated, inflow(family).bytesPerSecond(index));
  }

  private double statedBytes(TopicFamily family, int index) {
    Inflow inflow = inflow(family);
    return family.spec().sizeBytes()
        * (inflow.bytesPerSecond() == 0
            ? 1.0 / family.spec().partitions()
            : inflow.bytesPerSecond(index) / inflow.bytesPerSecond());
  }

  /** What consumers can read of it, which for a tiered topic is more. */
  private long readableBytes(int partition) {
    Topic topic = history.topicOf(partition);
    TopicFamily family = topic.family();
    if (!family.retention().isTiered() || !history.isInitial(partition)) {
      return bytes(partition);
    }
    int index = topic.indexOf(partition);
    double whole =
        family.spec().sizeBytes() == TopicSpec.FULL
            ? family.retention().remoteBytes(inflow(family).bytesPerSecond(index))
            : statedBytes(family, index);
    return Math.max(bytes(partition), (long) whole);
  }

  /** What a partition takes at the mean offered rate. */
  public double inflowBytesPerSecond(int partition) {
    Topic topic = history.topicOf(partition);
    return inflow(topic.family()).bytesPerSecond(topic.indexOf(partition));
  }

  /** How fast a partition's old data came in. A stated size all lies within retention. */
  public double bytesPerSecond(int partition) {
    Topic topic = history.topicOf(partition);
    TopicFamily family = topic.family();
    double rate = inflowBytesPerSecond(partition);
    if (family.spec().sizeBytes() == TopicSpec.FULL) {
      return rate;
    }
    double longest = Math.max(1, family.retention().whole().seconds());
    return Math.max(
        rate,
        readableBytes(partition)
            / (rate == 0 ? Math.min(UNKNOWN_AGE_SECONDS, longest / 2) : longest));
  }

  /** A partition's log as the run finds it. */
  public PartitionLog logOf(int partition) {
    Topic topic = history.topicOf(partition);
    TopicFamily family = topic.family();
    Inflow inflow = inflow(family);
    long segment =
        (long) family.retention().segmentBytes(inflow.bytesPerSecond(topic.indexOf(partition)));
    long bytes = readableBytes(partition);
    long records = Math.round(bytes / inflow.recordBytes());
    if (records == 0) {
      return PartitionLog.empty(new Segments(segment, 0));
    }
    // The oldest segment is whole, unless a stated size would make all partitions roll together.
    boolean scattered = family.spec().sizeBytes() != TopicSpec.FULL && bytes > segment;
    long anchor = -bytes - (scattered ? (long) (scatter(partition) * segment) : 0);
    long ageNanos = (long) Math.min(bytes / bytesPerSecond(partition) * SECOND, (double) NEVER);
    PartitionLog log =
        PartitionLog.withOldData(new Segments(segment, anchor), records, bytes, ageNanos);
    Compaction compaction = family.retention().compaction();
    if (compaction != null) {
      long clean = (long) Math.min((double) bytes, compaction.liveBytes());
      log.compact(clean - bytes, records);
    } else if (bytes > bytes(partition)) {
      log.offloadBefore(-bytes(partition));
    }
    return log;
  }
}
