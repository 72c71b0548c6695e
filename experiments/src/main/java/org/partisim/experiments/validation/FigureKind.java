package org.partisim.experiments.validation;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.partisim.experiments.text.Words;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Scenario;

/**
 * The kinds of figure whose errors are published apart. A timer is far easier to predict than a
 * queue, so one median over all of them would flatter the model.
 */
public enum FigureKind {
  PEAK_THROUGHPUT(Family.DATA_PATH, "Peak throughput", Hope.HIGH, "produced_records_per_s"),
  CONSUME_RATE(Family.DATA_PATH, "Consumers' peak rate", Hope.HIGH, "consumed_records_per_s"),
  MEDIAN_LATENCY(
      Family.DATA_PATH,
      "Median latency",
      Hope.LOW,
      "produce_latency_p50_ms",
      "end_to_end_latency_p50_ms"),
  MEAN_LATENCY(Family.DATA_PATH, "Mean latency", Hope.LOW, "produce_latency_mean_ms"),
  P99_LATENCY(Family.DATA_PATH, "p99 latency", Hope.LOW, "produce_latency_p99_ms"),

  ELECTION(Family.OPERATIONS, "Election time", Hope.LOW, "election_ms", "failover_ms"),
  LONGEST_WRITE(
      Family.OPERATIONS, "Longest write in a shutdown or move", Hope.LOW, "produce_latency_max_ms"),
  OPERATION_LENGTH(
      Family.OPERATIONS, "Length of a move or replay", Hope.LOW, "reassignment_ms", "catch_up_ms"),

  DETECTION(Family.TIMERS, "Detection time", Hope.LOW, "detection_ms", "failover_ms"),
  LONGEST_WRITE_AFTER_FAULT(
      Family.TIMERS, "Longest write after a fault", Hope.LOW, "produce_latency_max_ms"),
  REBALANCE(Family.TIMERS, "Rebalance time", Hope.LOW, "rebalance_ms", "unowned_partition_s"),

  RATE_UNDER_QUOTA(
      Family.TIMERS,
      "Rate under a quota",
      Hope.HIGH,
      "produced_records_per_s",
      "consumed_records_per_s"),
  BATCH_SIZE(Family.SIZES, "Batch size", Hope.HIGH, "batch_bytes_mean"),
  TRAFFIC(
      Family.SIZES,
      "Bytes on the wire",
      Hope.LOW,
      "cross_zone_mb_per_s",
      "metadata_response_bytes"),
  FOOTPRINT(
      Family.SIZES,
      "Heap and open files",
      Hope.LOW,
      "broker_heap_mb",
      "broker_open_files",
      "broker_memory_maps");

  /** Kinds that have a table in common. */
  enum Family {
    DATA_PATH("Throughput and latency"),
    OPERATIONS("Elections and operations"),
    TIMERS("Figures that timers and quotas decide"),
    SIZES("Sizes and counts");

    final String label;

    Family(String label) {
      this.label = label;
    }
  }

  /**
   * The values that a user hopes for. A prediction that errs this way makes them buy too little.
   */
  enum Hope {
    HIGH,
    LOW
  }

  /** The events after which a cluster waits for a timer. */
  private static final Set<String> FAULTS = Set.of("kill", "freeze", "isolate", "pause");

  final Family family;
  final Hope hope;
  private final String label;

  @SuppressWarnings("ImmutableEnumChecker") // List.of can't be changed.
  private final List<String> columns;

  FigureKind(Family family, String label, Hope hope, String... columns) {
    this.family = family;
    this.label = label;
    this.hope = hope;
    this.columns = List.of(columns);
  }

  /**
   * The kinds that a result column can be. Where there are two, that of a timer or quota is last.
   */
  static List<FigureKind> ofColumn(String column) {
    return Arrays.stream(values()).filter(kind -> kind.columns.contains(column)).toList();
  }

  /** The kind of a measured case. */
  static FigureKind of(ReferenceCase measured) {
    List<FigureKind> kinds = ofColumn(measured.metric());
    if (kinds.isEmpty()) {
      throw new IllegalStateException("No kind of figure includes " + measured.metric() + ".");
    }
    if (kinds.size() == 1) {
      return kinds.get(0);
    }
    Scenario scenario = measured.study().point(0).scenario();
    return kinds.get(
        (kinds.get(1) == RATE_UNDER_QUOTA ? hasQuota(scenario) : hasFault(scenario)) ? 1 : 0);
  }

  static boolean hasQuota(Scenario scenario) {
    return scenario.writers().stream().anyMatch(producer -> producer.quota() > 0)
        || scenario.groups().stream().anyMatch(group -> group.quota() > 0);
  }

  /** Whether the cluster has to wait for a timer after one of its events. */
  public static boolean hasFault(Scenario scenario) {
    return scenario.events().stream().anyMatch(event -> FAULTS.contains(Names.of(event.action())));
  }

  /** A name that can start a line, such as "Peak throughput". */
  public String label() {
    return label;
  }

  /** The name inside a sentence: "peak throughput", "the length of a move or replay". */
  public String phrase() {
    return (label.matches("(Longest|Length) .*") ? "the " : "") + Words.continued(label);
  }
}
