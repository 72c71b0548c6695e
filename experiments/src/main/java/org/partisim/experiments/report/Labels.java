package org.partisim.experiments.report;

import org.partisim.experiments.results.Column;
import org.partisim.model.result.Metric;

/** What each metric is called on pages and charts. */
final class Labels {
  private Labels() {}

  static Measure measure(int slot) {
    Column column = Column.ALL.get(slot);
    Metric metric = column.metric();
    // Name in a sentence, table heading, unit. A new metric reads as its column until it is listed.
    String label =
        switch (metric) {
          case OFFERED_RECORDS_PER_S -> "offered load|Offered|records/s";
          case PRODUCED_RECORDS_PER_S -> "throughput|Throughput|records/s";
          case PRODUCED_MB_PER_S -> "throughput|Throughput|MB/s";
          case CONSUMED_RECORDS_PER_S -> "consumer throughput|Consumed|records/s";
          case PRODUCE_LATENCY_MEAN_MS -> "mean produce latency|Produce mean|ms";
          case PRODUCE_LATENCY_P50_MS -> "median produce latency|Produce p50|ms";
          case PRODUCE_LATENCY_P99_MS -> "p99 produce latency|Produce p99|ms";
          case PRODUCE_LATENCY_MAX_MS -> "longest produce latency|Produce max|ms";
          case END_TO_END_LATENCY_MEAN_MS -> "mean end-to-end latency|End-to-end mean|ms";
          case END_TO_END_LATENCY_P50_MS -> "median end-to-end latency|End-to-end p50|ms";
          case END_TO_END_LATENCY_P99_MS -> "p99 end-to-end latency|End-to-end p99|ms";
          case BATCH_BYTES_MEAN -> "mean batch size|Batch|bytes";
          case PRODUCE_REQUESTS_PER_S -> "produce request rate|Requests|requests/s";
          case BROKER_CPU_CORES -> "total broker CPU|All CPU|cores";
          case BROKER_CPU_UTILISATION -> "broker CPU use|CPU|%";
          case BROKER_NETWORK_UTILISATION -> "broker network use|Network|%";
          case BROKER_DISK_UTILISATION -> "broker disk use|Disk|%";
          case CONTROLLER_UTILISATION -> "controller load|Controller|%";
          case CROSS_ZONE_MB_PER_S -> "cross-zone traffic|Cross-zone|MB/s";
          case OVERLOADED -> "share of runs overloaded|Overloaded|%";
          case HEADROOM -> "headroom|Headroom|%";
          case HOT_PARTITION_SHARE -> "share of the busiest partition|Hot partition|%";
          case DISK_NEEDED_GB -> "disk needed per broker|Disk needed|GB";
          case DISK_FULL_HOURS -> "time until the disk is full|Disk full in|h";
          case BROKER_HEAP_MB -> "broker heap|Heap|MB";
          case BROKER_OPEN_FILES -> "number of open files per broker|Open files|";
          case BROKER_MEMORY_MAPS -> "number of memory maps per broker|Memory maps|";
          case LIMIT_EXCEEDED -> "share of runs past a broker's limit|Past a limit|%";
          case METADATA_RESPONSE_BYTES -> "metadata response size|Metadata|bytes";
          case CONTROLLER_WRITES -> "number of controller writes|Controller writes|";
          case CONTROLLER_BUSY_MS -> "controller busy time|Controller busy|ms";
          case DETECTION_MS -> "detection time|Detection|ms";
          case ELECTION_MS -> "election time|Election|ms";
          case FAILOVER_MS -> "failover time|Failover|ms";
          case TAKEOVER_MS -> "time for brokers to take over|Brokers take over|ms";
          case CLIENT_RECOVERY_MS -> "time for clients to recover|Clients recover|ms";
          case UNAVAILABLE_MS -> "write outage|Write outage|ms";
          case UNDER_REPLICATED_MS -> "time under-replicated|Under-replicated|ms";
          case LEADERS_MOVED -> "number of leaders moved|Leaders moved|";
          case OFFLINE_PARTITIONS -> "number of offline partitions|Offline|";
          case REBALANCE_MS -> "rebalance time|Rebalance|ms";
          case PARTITIONS_MOVED -> "number of partitions moved|Partitions moved|";
          case UNOWNED_PARTITION_S -> "time without a consumer|Unowned|partition-s";
          case KEYS_MOVED_FRACTION -> "share of keys moved|Keys moved|%";
          case MAX_LAG_RECORDS -> "peak lag|Peak lag|records";
          case LAG_ABOVE_LIMIT_S -> "time above the lag limit|Above lag limit|s";
          case CONSUMERS_MAX -> "peak number of consumers|Peak consumers|";
          case CONSUMERS_FINAL -> "final number of consumers|Final consumers|";
          case CONSUMER_HOURS -> "consumer running time|Consumer time|h";
          case BROKER_HOURS -> "broker running time|Broker time|h";
          case SCALING_ACTIONS -> "number of scaling actions|Scaling actions|";
          case SCALING_REVERSALS -> "number of scaling reversals|Reversals|";
          case LOST_RECORDS -> "number of lost records|Lost records|";
          case FAILED_RECORDS -> "number of failed records|Failed records|";
          case DUPLICATED_RECORDS -> "number of duplicated records|Duplicated|";
          case REPROCESSED_RECORDS -> "number of records processed twice|Reprocessed|";
          case REORDERED_RECORDS -> "number of reordered records|Reordered|";
          case MONTHLY_COST_USD -> "monthly cost|Monthly cost|USD";
          default -> metric.column() + "|" + metric.column() + "|";
        };
    String[] parts = label.split("\\|", -1);
    return new Measure(slot, (column.steady() ? "steady " : "") + parts[0], parts[1], parts[2]);
  }
}
