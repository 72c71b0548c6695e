package org.partisim.experiments.scenario;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.util.regex.Pattern;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Names;

/** Whom a figure describes. */
public enum Scope {
  CLUSTER,
  TOPIC,
  GROUP;

  /** Parts of the names of the rates that each kind of entry has. */
  private static final Pattern OF_READERS = Pattern.compile("CONSUMED|END_TO_END|PIPELINE");

  private static final Pattern OF_WRITERS = Pattern.compile("OFFERED|PRODUCE|BATCH");

  private static final ImmutableSet<Metric> OF_TOPICS =
      Sets.immutableEnumSet(
          Metric.OVERLOADED,
          Metric.UNWRITABLE_PARTITIONS,
          Metric.MAX_BACKLOG_RECORDS,
          Metric.HOT_PARTITION_SHARE,
          Metric.DISK_NEEDED_GB,
          Metric.STORED_GB,
          Metric.REMOTE_STORAGE_GB,
          Metric.ABORTED_RECORDS,
          Metric.COMPRESSION_RATIO,
          Metric.LOST_RECORDS,
          Metric.FAILED_RECORDS);

  private static final ImmutableSet<Metric> OF_GROUPS =
      Sets.immutableEnumSet(
          Metric.OVERLOADED,
          Metric.MAX_LAG_RECORDS,
          Metric.LAG_ABOVE_LIMIT_S,
          Metric.CONSUMERS_MAX,
          Metric.CONSUMERS_FINAL,
          Metric.CONSUMER_HOURS,
          Metric.EXPIRED_RECORDS,
          Metric.GIVEN_UP_RECORDS,
          Metric.REPLAYED_RECORDS,
          Metric.REPROCESSED_RECORDS,
          Metric.REORDERED_RECORDS);

  /** Whether its rows have a column for the metric. */
  public boolean has(Metric metric) {
    if (this == CLUSTER) {
      return true;
    }
    if (metric.kind() != Metric.Kind.RATE) {
      return (this == TOPIC ? OF_TOPICS : OF_GROUPS).contains(metric);
    }
    return OF_READERS.matcher(metric.name()).find()
        || (this == TOPIC && OF_WRITERS.matcher(metric.name()).find());
  }

  /** "topic" or "group". */
  public String noun() {
    return Names.of(this);
  }

  /** The scenario's section of such entries, with which a path to one starts. */
  public String section() {
    return noun() + "s";
  }
}
