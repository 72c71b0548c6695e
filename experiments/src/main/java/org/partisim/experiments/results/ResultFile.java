package org.partisim.experiments.results;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.Scope;
import org.partisim.model.result.Metric;
import org.partisim.model.result.TimeStep;

/** The CSV files of a result folder. Each starts with a column per swept path. */
public enum ResultFile {
  RUNS,
  SUMMARY,
  TOPICS,
  GROUPS,
  EVENTS,
  COST,
  TIMESERIES,
  BROKERS,
  SCALING;

  public static final String SCENARIO_FILE = "scenario.yaml";
  public static final String REPORT_FILE = "report.html";

  /** Has a {@link Diagnosis} for each row of {@code runs.csv}, one a line. */
  public static final String FINDINGS_FILE = "findings.jsonl";

  /** Between the notices in one cell. */
  static final String NOTICE_SEPARATOR = " | ";

  private static final ImmutableList<String> TEXTS =
      ImmutableList.of("bottleneck", "notices", "error");

  /** What an event caused, and then the rates and latencies while it lasted. */
  private static final ImmutableList<Column> OF_EVENTS =
      Stream.of(Metric.Kind.EVENT, Metric.Kind.RATE)
          .flatMap(kind -> Stream.of(Metric.values()).filter(metric -> metric.kind() == kind))
          .map(Column::of)
          .collect(toImmutableList());

  private static final ImmutableList<Column> OF_TOPICS = of(Scope.TOPIC);
  private static final ImmutableList<Column> OF_GROUPS = of(Scope.GROUP);

  private static ImmutableList<Column> of(Scope scope) {
    return Column.ALL.stream()
        .filter(column -> scope.has(column.metric()))
        .collect(toImmutableList());
  }

  public String fileName() {
    return name().toLowerCase(Locale.ROOT) + ".csv";
  }

  /** Whether it has rows for each run, and not for each point. */
  public boolean isPerRun() {
    return this != SUMMARY && this != COST;
  }

  /** The metrics that each of its rows has. */
  List<Column> metrics() {
    return switch (this) {
      case RUNS, SUMMARY -> Column.ALL;
      case TOPICS -> OF_TOPICS;
      case GROUPS -> OF_GROUPS;
      case EVENTS -> OF_EVENTS;
      case COST, TIMESERIES, BROKERS, SCALING -> List.of();
    };
  }

  /** Its columns after the swept paths and the replication. */
  List<String> columns() {
    List<String> metrics = Lists.transform(metrics(), Column::name);
    List<List<String>> parts =
        switch (this) {
          case RUNS -> List.of(List.of("seed"), metrics, TEXTS);
          case SUMMARY ->
              List.of(
                  metrics.stream().flatMap(name -> Stream.of(name, name + "_ci95")).toList(),
                  TEXTS);
          case TOPICS -> List.of(List.of("topic"), metrics);
          case GROUPS -> List.of(List.of("group"), metrics);
          case EVENTS -> List.of(List.of("event", "at_s", "do", "target"), metrics);
          case COST -> List.of(List.of("item", "monthly_usd"));
          case TIMESERIES ->
              List.of(
                  List.of("time_s"),
                  Stream.of(TimeStep.Series.values()).map(TimeStep.Series::column).toList(),
                  List.of("leaders_by_broker"));
          case BROKERS ->
              List.of(
                  List.of("broker", "cpu_utilisation", "network_utilisation", "disk_utilisation"),
                  List.of("leaders", "replicas"));
          case SCALING -> List.of(List.of("at_s", "subject", "from", "to", "reason"));
        };
    return parts.stream().flatMap(List::stream).toList();
  }

  /** The header row. */
  public String header(List<String> sweptPaths) {
    Csv row = new Csv().texts(sweptPaths);
    if (isPerRun()) {
      row.text("replication");
    }
    return row.texts(columns()).endRow().toString();
  }
}
