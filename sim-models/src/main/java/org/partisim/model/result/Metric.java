package org.partisim.model.result;

import java.util.Locale;

/** The numeric columns of a run's result, in order. A column's name is its constant's. */
public enum Metric {
  OFFERED_RECORDS_PER_S(Kind.RATE, "Records that the applications asked to send."),
  PRODUCED_RECORDS_PER_S(Kind.RATE, "Records acknowledged."),
  PRODUCED_MB_PER_S(Kind.RATE, "Acknowledged value bytes, before compression."),
  CONSUMED_RECORDS_PER_S(Kind.RATE, "Records polled, summed over groups."),
  PRODUCE_LATENCY_MEAN_MS(
      Kind.RATE, "From the send call, waiting for buffer space included, to the acknowledgement."),
  PRODUCE_LATENCY_P50_MS(Kind.RATE, "Its median."),
  PRODUCE_LATENCY_P99_MS(Kind.RATE, "Its 99th percentile."),
  PRODUCE_LATENCY_MAX_MS(Kind.RATE, "Its maximum."),
  END_TO_END_LATENCY_MEAN_MS(Kind.RATE, "From the send call to the consumer's poll."),
  END_TO_END_LATENCY_P50_MS(Kind.RATE, "Its median."),
  END_TO_END_LATENCY_P99_MS(Kind.RATE, "Its 99th percentile."),
  BATCH_BYTES_MEAN(Kind.RATE, "Mean size of a batch as sent."),
  PRODUCE_REQUESTS_PER_S(Kind.RATE, "Produce requests, over all producers."),
  BROKER_CPU_CORES(Kind.RATE, "Busy cores, summed over brokers."),
  BROKER_CPU_UTILISATION(Kind.RATE, "From 0 to 1, on the busiest broker."),
  BROKER_NETWORK_UTILISATION(
      Kind.RATE, "From 0 to 1, on the busiest broker, in its busier direction."),
  BROKER_DISK_UTILISATION(Kind.RATE, "From 0 to 1, on the busiest broker."),
  CONTROLLER_UTILISATION(Kind.RATE, "From 0 to 1, on the busiest controller or ZooKeeper server."),
  CROSS_ZONE_MB_PER_S(Kind.RATE, "Simulated traffic between zones."),
  OVERLOADED(
      Kind.RUN,
      "1 if a producer's backlog, a group's lag or a follower's lag is still growing at the end."),
  HEADROOM(Kind.RUN, "Idle share, from 0 to 1, of the resource that the bottleneck column names."),
  MAX_BACKLOG_RECORDS(
      Kind.RUN,
      "Most records of one producer entry that were due but not yet sent. Latency leaves that wait out."),
  HOT_PARTITION_SHARE(Kind.RUN, "Share of its topic's records that the busiest partition took."),
  DISK_NEEDED_GB(Kind.RUN, "On the fullest broker, once retention is reached."),
  DISK_FULL_HOURS(Kind.RUN, "Time until an empty disk is full, when the need exceeds it."),
  BROKER_HEAP_MB(Kind.RUN, "Live heap on the fullest broker."),
  BROKER_OPEN_FILES(Kind.RUN, "Open files on the fullest broker."),
  BROKER_MEMORY_MAPS(Kind.RUN, "Memory maps on the fullest broker."),
  LIMIT_EXCEEDED(
      Kind.RUN,
      "1 if a broker is past max-map-count, max-open-files or its memory, and so would fail."),
  METADATA_RESPONSE_BYTES(Kind.RUN, "One Metadata response listing all topics."),
  CONTROLLER_WRITES(Kind.EVENT, "ZooKeeper writes or metadata records."),
  CONTROLLER_BUSY_MS(Kind.EVENT, "Time on the controller's thread."),
  DETECTION_MS(
      Kind.EVENT, "From the fault until a controller starts acting on it; 0 for a shutdown."),
  ELECTION_MS(
      Kind.EVENT,
      "From then until the live brokers' metadata names a live leader for every partition that can have one."),
  FAILOVER_MS(Kind.EVENT, "The sum of those two."),
  TAKEOVER_MS(
      Kind.EVENT,
      "From the election's end until every affected partition has a leader that no longer waits for the lost broker."),
  CLIENT_RECOVERY_MS(
      Kind.EVENT, "From then until the last affected partition acknowledges a write."),
  UNAVAILABLE_MS(
      Kind.EVENT, "From the fault until the last affected partition acknowledges writes again."),
  UNDER_REPLICATED_MS(Kind.EVENT, "From the event until every ISR is full again."),
  LEADERS_MOVED(Kind.EVENT, "Partitions whose leader changed."),
  OFFLINE_PARTITIONS(Kind.EVENT, "Partitions left without a leader."),
  REBALANCE_MS(Kind.EVENT, "From the event until the last partition gets its new owner."),
  PARTITIONS_MOVED(Kind.EVENT, "Partitions that changed owner."),
  UNOWNED_PARTITION_S(Kind.EVENT, "Time without a live owner, summed over partitions."),
  KEYS_MOVED_FRACTION(
      Kind.EVENT, "Share of keys that hash to another partition after add-partitions."),
  MAX_LAG_RECORDS(Kind.RUN, "Highest lag of any group."),
  LAG_ABOVE_LIMIT_S(Kind.RUN, "Time that a group spent above its lag-limit, for the worst group."),
  CONSUMERS_MAX(Kind.RUN, "Most consumer processes in one group, idle ones included."),
  CONSUMERS_FINAL(Kind.RUN, "The same at the end."),
  CONSUMER_HOURS(Kind.RUN, "Running time of all consumer processes."),
  BROKER_HOURS(Kind.RUN, "Time that brokers were part of the cluster, summed."),
  SCALING_ACTIONS(Kind.RUN, "Changes made by autoscalers."),
  SCALING_REVERSALS(Kind.RUN, "Of those, the ones against the direction of the one before."),
  LOST_RECORDS(Kind.RUN, "Acknowledged and then gone."),
  FAILED_RECORDS(Kind.RUN, "Given up by the producer."),
  DUPLICATED_RECORDS(Kind.RUN, "Written twice."),
  REPROCESSED_RECORDS(Kind.RUN, "Processed twice by one group."),
  REORDERED_RECORDS(Kind.RUN, "Processed before an earlier record of the same key and producer."),
  MONTHLY_COST_USD(
      Kind.RUN,
      "Servers, their disks, and the offered load's cross-zone traffic on the healthy cluster.");

  /** What a figure covers. */
  public enum Kind {
    /** The time after warm-up; a {@code steady_} twin covers it up to the first event. */
    RATE,
    /** The whole run. */
    RUN,
    /** What one event caused; a run reports its worst event's. */
    EVENT
  }

  private final Kind kind;
  private final String meaning;

  Metric(Kind kind, String meaning) {
    this.kind = kind;
    this.meaning = meaning;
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
