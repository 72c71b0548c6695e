package org.partisim.model.result;

import java.util.Locale;

/**
 * The numeric columns of a run's result, in order. A column's name is its constant's. This is the
 * one place where a metric is declared: files, goals, charts and the manual follow from it.
 */
public enum Metric {
  OFFERED_RECORDS_PER_S(
      Kind.RATE,
      Unit.RECORDS_PER_SECOND,
      "offered load",
      "Offered",
      "Records that the applications asked to send."),
  PRODUCED_RECORDS_PER_S(
      Kind.RATE, Unit.RECORDS_PER_SECOND, "throughput", "Throughput", "Records acknowledged."),
  PRODUCED_MB_PER_S(
      Kind.RATE,
      Unit.MEGABYTES_PER_SECOND,
      "throughput",
      "Throughput",
      "Acknowledged value bytes, before compression."),
  CONSUMED_RECORDS_PER_S(
      Kind.RATE,
      Unit.RECORDS_PER_SECOND,
      "consumer throughput",
      "Consumed",
      "Records polled, summed over groups."),
  PRODUCE_LATENCY_MEAN_MS(
      Kind.RATE,
      Unit.MILLISECONDS,
      "mean produce latency",
      "Produce mean",
      "From the send call, waiting for buffer space included, to the acknowledgement."),
  PRODUCE_LATENCY_P50_MS(
      Kind.RATE, Unit.MILLISECONDS, "median produce latency", "Produce p50", "Its median."),
  PRODUCE_LATENCY_P99_MS(
      Kind.RATE, Unit.MILLISECONDS, "p99 produce latency", "Produce p99", "Its 99th percentile."),
  PRODUCE_LATENCY_MAX_MS(
      Kind.RATE, Unit.MILLISECONDS, "longest produce latency", "Produce max", "Its maximum."),
  END_TO_END_LATENCY_MEAN_MS(
      Kind.RATE,
      Unit.MILLISECONDS,
      "mean end-to-end latency",
      "End-to-end mean",
      "From the send call to the consumer's poll."),
  END_TO_END_LATENCY_P50_MS(
      Kind.RATE, Unit.MILLISECONDS, "median end-to-end latency", "End-to-end p50", "Its median."),
  END_TO_END_LATENCY_P99_MS(
      Kind.RATE,
      Unit.MILLISECONDS,
      "p99 end-to-end latency",
      "End-to-end p99",
      "Its 99th percentile."),
  FULL_PRODUCE_LATENCY_MEAN_MS(
      Kind.RATE,
      Unit.MILLISECONDS,
      "mean full produce latency",
      "Full produce mean",
      "From when a record was due to its acknowledgement, so with its wait behind a blocked send."),
  FULL_PRODUCE_LATENCY_P50_MS(
      Kind.RATE,
      Unit.MILLISECONDS,
      "median full produce latency",
      "Full produce p50",
      "Its median."),
  FULL_PRODUCE_LATENCY_P99_MS(
      Kind.RATE,
      Unit.MILLISECONDS,
      "p99 full produce latency",
      "Full produce p99",
      "Its 99th percentile."),
  FULL_PRODUCE_LATENCY_MAX_MS(
      Kind.RATE,
      Unit.MILLISECONDS,
      "longest full produce latency",
      "Full produce max",
      "Its maximum."),
  FULL_END_TO_END_LATENCY_MEAN_MS(
      Kind.RATE,
      Unit.MILLISECONDS,
      "mean full end-to-end latency",
      "Full end-to-end mean",
      "From when a record was due to the consumer's poll."),
  FULL_END_TO_END_LATENCY_P50_MS(
      Kind.RATE,
      Unit.MILLISECONDS,
      "median full end-to-end latency",
      "Full end-to-end p50",
      "Its median."),
  FULL_END_TO_END_LATENCY_P99_MS(
      Kind.RATE,
      Unit.MILLISECONDS,
      "p99 full end-to-end latency",
      "Full end-to-end p99",
      "Its 99th percentile."),
  PIPELINE_LATENCY_MEAN_MS(
      Kind.RATE,
      Unit.MILLISECONDS,
      "mean pipeline latency",
      "Pipeline mean",
      "From the first producer's send call to the last group's poll, where groups have an `output`."),
  PIPELINE_LATENCY_P50_MS(
      Kind.RATE, Unit.MILLISECONDS, "median pipeline latency", "Pipeline p50", "Its median."),
  PIPELINE_LATENCY_P99_MS(
      Kind.RATE, Unit.MILLISECONDS, "p99 pipeline latency", "Pipeline p99", "Its 99th percentile."),
  BATCH_BYTES_MEAN(
      Kind.RATE, Unit.BYTES, "mean batch size", "Batch", "Mean size of a batch as sent."),
  PRODUCE_REQUESTS_PER_S(
      Kind.RATE,
      Unit.REQUESTS_PER_SECOND,
      "produce request rate",
      "Requests",
      "Produce requests, over all producers."),
  BROKER_CPU_CORES(
      Kind.RATE, Unit.CORES, "total broker CPU", "All CPU", "Busy cores, summed over brokers."),
  BROKER_CPU_UTILISATION(
      Kind.RATE, Unit.SHARE, "broker CPU use", "CPU", "From 0 to 1, on the busiest broker."),
  BROKER_NETWORK_UTILISATION(
      Kind.RATE,
      Unit.SHARE,
      "broker network use",
      "Network",
      "From 0 to 1, on the busiest broker, in its busier direction."),
  BROKER_DISK_UTILISATION(
      Kind.RATE, Unit.SHARE, "broker disk use", "Disk", "From 0 to 1, on the busiest broker."),
  CONTROLLER_UTILISATION(
      Kind.RATE,
      Unit.SHARE,
      "controller load",
      "Controller",
      "From 0 to 1, on the busiest controller or ZooKeeper server."),
  CROSS_ZONE_MB_PER_S(
      Kind.RATE,
      Unit.MEGABYTES_PER_SECOND,
      "cross-zone traffic",
      "Cross-zone",
      "Simulated traffic between zones."),
  OVERLOADED(
      Kind.RUN,
      Unit.SHARE,
      Aggregation.HIGHEST_OR_ZERO,
      "share of runs overloaded",
      "Overloaded",
      "1 if demand stays above capacity for some producer, consumer, partition or broker."),
  HEADROOM(
      Kind.RUN,
      Unit.SHARE,
      "headroom",
      "Headroom",
      "The share of its capacity that the cluster has to spare in its worst settled phase: at 0.5 it would take twice the load."),
  MAX_BACKLOG_RECORDS(
      Kind.RUN,
      Unit.RECORDS,
      Aggregation.HIGHEST_OR_ZERO,
      "peak backlog of a producer",
      "Peak backlog",
      "Most records of one producer entry that were due but not yet sent. Latency leaves that wait out."),
  HOT_PARTITION_SHARE(
      Kind.RUN,
      Unit.SHARE,
      "share of the busiest partition",
      "Hot partition",
      "Share of its topic's records that the busiest partition took."),
  DISK_NEEDED_GB(
      Kind.RUN,
      Unit.GIGABYTES,
      "disk needed per broker",
      "Disk needed",
      "On the fullest broker, once retention is reached."),
  DISK_FULL_HOURS(
      Kind.RUN,
      Unit.HOURS,
      "time until the disk is full",
      "Disk full in",
      "Time until an empty disk is full, when the need exceeds it."),
  DISK_SIZE_GB(
      Kind.RUN,
      Unit.GIGABYTES,
      "disk size",
      "Disk size",
      "Of each broker's disk, as stated or as `auto` chose it."),
  DISK_THROUGHPUT_MB_PER_S(
      Kind.RUN,
      Unit.MEGABYTES_PER_SECOND,
      "disk throughput",
      "Disk throughput",
      "The rate at which that disk can write."),
  DISK_IOPS(
      Kind.RUN, Unit.COUNT, "disk IOPS", "Disk IOPS", "The operations a second that it can do."),
  STORED_GB(
      Kind.RUN,
      Unit.GIGABYTES,
      Aggregation.SUM,
      "data on all disks",
      "Stored",
      "On all brokers together, once retention is reached."),
  REMOTE_STORAGE_GB(
      Kind.RUN,
      Unit.GIGABYTES,
      Aggregation.SUM,
      "data in remote storage",
      "Remote",
      "In the remote tier, once retention is reached."),
  BROKER_HEAP_MB(
      Kind.RUN, Unit.MEGABYTES, "broker heap", "Heap", "Live heap on the fullest broker."),
  BROKER_OPEN_FILES(
      Kind.RUN,
      Unit.COUNT,
      "number of open files per broker",
      "Open files",
      "Open files on the fullest broker."),
  BROKER_MEMORY_MAPS(
      Kind.RUN,
      Unit.COUNT,
      "number of memory maps per broker",
      "Memory maps",
      "Memory maps on the fullest broker."),
  NEAR_CLIFF(
      Kind.RUN,
      Unit.SHARE,
      Aggregation.HIGHEST_OR_ZERO,
      "share of runs near the cliff",
      "Near the cliff",
      "1 if a producer keeps up, but would stay collapsed once the brokers had stalled for a second."),
  LIMIT_EXCEEDED(
      Kind.RUN,
      Unit.SHARE,
      Aggregation.HIGHEST_OR_ZERO,
      "share of runs past a broker's limit",
      "Past a limit",
      "1 if a broker is past max-map-count, max-open-files or its heap, and so would fail."),
  UNWRITABLE_PARTITIONS(
      Kind.RUN,
      Unit.COUNT,
      Aggregation.SUM,
      "number of partitions that cannot take writes",
      "Unwritable",
      "Partitions that refuse their producers once a fault has settled, for want of a leader or of `min.insync.replicas`."),
  METADATA_RESPONSE_BYTES(
      Kind.RUN,
      Unit.BYTES,
      "metadata response size",
      "Metadata",
      "One Metadata response listing all topics."),
  SKIPPED_SHARE(
      Kind.RUN,
      Unit.SHARE,
      "share of time skipped",
      "Skipped",
      "From 0 to 1, the part of the duration that fast-forward did not simulate."),
  CONTROLLER_WRITES(
      Kind.EVENT,
      Unit.COUNT,
      Aggregation.HIGHEST_OR_ZERO,
      "number of controller writes",
      "Controller writes",
      "ZooKeeper writes or metadata records."),
  CONTROLLER_BUSY_MS(
      Kind.EVENT,
      Unit.MILLISECONDS,
      "controller busy time",
      "Controller busy",
      "Time on the controller's thread."),
  DETECTION_MS(
      Kind.EVENT,
      Unit.MILLISECONDS,
      "detection time",
      "Detection",
      "From the fault until a controller starts acting on it; 0 for a shutdown."),
  ELECTION_MS(
      Kind.EVENT,
      Unit.MILLISECONDS,
      "election time",
      "Election",
      "From then until the live brokers' metadata names a live leader for every partition that can have one."),
  FAILOVER_MS(Kind.EVENT, Unit.MILLISECONDS, "failover time", "Failover", "The sum of those two."),
  TAKEOVER_MS(
      Kind.EVENT,
      Unit.MILLISECONDS,
      "time for brokers to take over",
      "Brokers take over",
      "From the election's end until every affected partition has a leader that no longer waits for the lost broker."),
  CLIENT_RECOVERY_MS(
      Kind.EVENT,
      Unit.MILLISECONDS,
      "time for clients to recover",
      "Clients recover",
      "From then until the last affected partition acknowledges a write."),
  UNAVAILABLE_MS(
      Kind.EVENT,
      Unit.MILLISECONDS,
      "write outage",
      "Write outage",
      "From the fault until the last affected partition acknowledges writes again."),
  UNDER_REPLICATED_MS(
      Kind.EVENT,
      Unit.MILLISECONDS,
      "time under-replicated",
      "Under-replicated",
      "From the event until every ISR is full again."),
  REASSIGNMENT_MS(
      Kind.EVENT,
      Unit.MILLISECONDS,
      "length of the move",
      "Move",
      "From the event until its replicas have moved; a projection if the run ends first."),
  ROLLING_RESTART_MS(
      Kind.EVENT,
      Unit.MILLISECONDS,
      "length of the rolling restart",
      "Rolling restart",
      "From the event until the last process is back; a projection if the run ends first."),
  CATCH_UP_MS(
      Kind.EVENT,
      Unit.MILLISECONDS,
      "time to catch up",
      "Catch-up",
      "From a replay until the group's lag is within its lag-limit; a projection if the run ends first."),
  LEADERS_MOVED(
      Kind.EVENT,
      Unit.COUNT,
      Aggregation.HIGHEST_OR_ZERO,
      "number of leaders moved",
      "Leaders moved",
      "Partitions whose leader changed."),
  OFFLINE_PARTITIONS(
      Kind.EVENT,
      Unit.COUNT,
      Aggregation.HIGHEST_OR_ZERO,
      "number of offline partitions",
      "Offline",
      "Partitions left without a leader."),
  REBALANCE_MS(
      Kind.EVENT,
      Unit.MILLISECONDS,
      "rebalance time",
      "Rebalance",
      "From the event until the last partition gets its new owner."),
  PARTITIONS_MOVED(
      Kind.EVENT,
      Unit.COUNT,
      Aggregation.HIGHEST_OR_ZERO,
      "number of partitions moved",
      "Partitions moved",
      "Partitions that changed owner."),
  UNOWNED_PARTITION_S(
      Kind.EVENT,
      Unit.PARTITION_SECONDS,
      "time without a consumer",
      "Unowned",
      "Time without a live owner, summed over partitions."),
  KEYS_MOVED_FRACTION(
      Kind.EVENT,
      Unit.SHARE,
      "share of keys moved",
      "Keys moved",
      "Share of keys that hash to another partition after add-partitions."),
  MAX_LAG_RECORDS(
      Kind.RUN,
      Unit.RECORDS,
      Aggregation.HIGHEST_OR_ZERO,
      "peak lag",
      "Peak lag",
      "Highest lag of any group."),
  LAG_ABOVE_LIMIT_S(
      Kind.RUN,
      Unit.SECONDS,
      "time above the lag limit",
      "Above lag limit",
      "Time that a group spent above its lag-limit, for the worst group."),
  CONSUMERS_MAX(
      Kind.RUN,
      Unit.COUNT,
      Aggregation.HIGHEST_OR_ZERO,
      "peak number of consumers",
      "Peak consumers",
      "Most consumer processes in one group, idle ones included."),
  CONSUMERS_FINAL(
      Kind.RUN,
      Unit.COUNT,
      Aggregation.HIGHEST_OR_ZERO,
      "final number of consumers",
      "Final consumers",
      "The same at the end."),
  CONSUMER_HOURS(
      Kind.RUN,
      Unit.HOURS,
      Aggregation.SUM,
      "consumer running time",
      "Consumer time",
      "Running time of all consumer processes."),
  BROKER_HOURS(
      Kind.RUN,
      Unit.HOURS,
      Aggregation.SUM,
      "broker running time",
      "Broker time",
      "Time that brokers were part of the cluster, summed."),
  SCALING_ACTIONS(
      Kind.RUN,
      Unit.COUNT,
      Aggregation.SUM,
      "number of scaling actions",
      "Scaling actions",
      "Changes made by autoscalers."),
  SCALING_REVERSALS(
      Kind.RUN,
      Unit.COUNT,
      Aggregation.SUM,
      "number of scaling reversals",
      "Reversals",
      "Of those, the ones against the direction of the one before."),
  LOST_RECORDS(
      Kind.RUN,
      Unit.COUNT,
      Aggregation.SUM,
      "number of lost records",
      "Lost records",
      "Acknowledged and then gone."),
  EXPIRED_RECORDS(
      Kind.RUN,
      Unit.RECORDS,
      Aggregation.SUM,
      "number of records skipped after retention",
      "Expired",
      "Never processed by a group, because retention deleted its place in the log."),
  FAILED_RECORDS(
      Kind.RUN,
      Unit.COUNT,
      Aggregation.SUM,
      "number of failed records",
      "Failed records",
      "Given up by the producer."),
  ABORTED_RECORDS(
      Kind.RUN,
      Unit.RECORDS,
      Aggregation.SUM,
      "number of aborted records",
      "Aborted",
      "Acknowledged in a transaction that was then aborted."),
  GIVEN_UP_RECORDS(
      Kind.RUN,
      Unit.RECORDS,
      Aggregation.SUM,
      "number of records given up",
      "Given up",
      "Delivered to a share group as often as its limit allows, and never acknowledged in time."),
  DUPLICATED_RECORDS(
      Kind.RUN,
      Unit.COUNT,
      Aggregation.SUM,
      "number of duplicated records",
      "Duplicated",
      "Written twice."),
  REPROCESSED_RECORDS(
      Kind.RUN,
      Unit.COUNT,
      Aggregation.SUM,
      "number of records processed twice",
      "Reprocessed",
      "Processed twice by one group."),
  REPLAYED_RECORDS(
      Kind.RUN,
      Unit.RECORDS,
      Aggregation.SUM,
      "number of records to replay",
      "Replayed",
      "Those that replays sent a group back over."),
  REORDERED_RECORDS(
      Kind.RUN,
      Unit.COUNT,
      Aggregation.SUM,
      "number of reordered records",
      "Reordered",
      "Processed before an earlier record of the same key and producer."),
  MONTHLY_COST_USD(
      Kind.RUN, Unit.DOLLARS, "monthly cost", "Monthly cost", "The sum of the bill's items."),
  BILLED_BROKERS(
      Kind.RUN,
      Unit.COUNT,
      "number of brokers paid for",
      "Brokers paid for",
      "Those in the cluster at the end, or under an autoscaler their mean over time."),
  COMPRESSION_RATIO(
      Kind.RUN,
      Unit.COUNT,
      "compression ratio",
      "Compression ratio",
      "Bytes before compression over bytes stored, batch headers included. Disk and cost rest on it."),
  MACHINES_USD(
      Kind.COST,
      Unit.DOLLARS,
      "cost of the brokers' machines",
      "Machines",
      "The brokers' machines, with their local drives."),
  DISKS_USD(
      Kind.COST,
      Unit.DOLLARS,
      "cost of the disks",
      "Disks",
      "Rented disks: their size, throughput and IOPS."),
  CONTROLLERS_USD(
      Kind.COST,
      Unit.DOLLARS,
      "cost of the controllers",
      "Controllers",
      "Dedicated controllers or ZooKeeper servers."),
  CROSS_ZONE_PRODUCE_USD(
      Kind.COST,
      Unit.DOLLARS,
      "cost of producing across zones",
      "Producing across zones",
      "Traffic from producers to leaders in another zone."),
  CROSS_ZONE_REPLICATION_USD(
      Kind.COST,
      Unit.DOLLARS,
      "cost of replicating across zones",
      "Replicating across zones",
      "Traffic from leaders to followers in another zone."),
  CROSS_ZONE_CONSUME_USD(
      Kind.COST,
      Unit.DOLLARS,
      "cost of consuming across zones",
      "Consuming across zones",
      "Traffic from brokers to consumers in another zone."),
  REMOTE_STORAGE_USD(
      Kind.COST,
      Unit.DOLLARS,
      "cost of remote storage",
      "Remote storage",
      "The remote tier of tiered topics.");

  /** What a figure covers. */
  public enum Kind {
    /** The time after warm-up; a {@code steady_} twin covers it up to the first event. */
    RATE,
    /** The whole run. */
    RUN,
    /** What one event caused; a run reports its worst event's. */
    EVENT,
    /** An item of the bill, in US dollars a month. */
    COST
  }

  /** How the values that several instruments or events report become one. */
  public enum Aggregation {
    /** The highest, and none if nothing was reported. */
    HIGHEST,
    /** The highest, and 0 if nothing was reported. */
    HIGHEST_OR_ZERO,
    /** The sum, which is 0 if nothing was reported. */
    SUM;

    public double merge(double one, double other) {
      return this == SUM ? one + other : Math.max(one, other);
    }
  }

  private final Kind kind;
  private final Unit unit;
  private final Aggregation aggregation;
  private final String label;
  private final String heading;
  private final String meaning;

  Metric(Kind kind, Unit unit, String label, String heading, String meaning) {
    this(kind, unit, Aggregation.HIGHEST, label, heading, meaning);
  }

  Metric(
      Kind kind, Unit unit, Aggregation aggregation, String label, String heading, String meaning) {
    this.kind = kind;
    this.unit = unit;
    this.aggregation = aggregation;
    this.label = label;
    this.heading = heading;
    this.meaning = meaning;
  }

  /**
   * Whether a sample of a run is likely to have it too low: a worst moment, or CPU, which settles
   * slowly.
   */
  public boolean needsFullRun() {
    return switch (this) {
      case PRODUCE_LATENCY_MAX_MS,
          FULL_PRODUCE_LATENCY_MAX_MS,
          MAX_LAG_RECORDS,
          MAX_BACKLOG_RECORDS,
          BROKER_CPU_CORES,
          BROKER_CPU_UTILISATION ->
          true;
      default -> false;
    };
  }

  public Unit unit() {
    return unit;
  }

  public Aggregation aggregation() {
    return aggregation;
  }

  /** Its name as it reads inside a sentence. */
  public String label() {
    return label;
  }

  /** A name that is short enough for a table. */
  public String heading() {
    return heading;
  }

  public Kind kind() {
    return kind;
  }

  public String meaning() {
    return meaning;
  }

  public String column() {
    return name().toLowerCase(Locale.ROOT);
  }
}
