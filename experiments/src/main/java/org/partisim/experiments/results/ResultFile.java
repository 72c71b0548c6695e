package org.partisim.experiments.results;

import com.google.common.collect.ImmutableList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.partisim.model.result.Metric;
import org.partisim.model.result.TimeStep;

/** The CSV files of a result folder. Each starts with a column per swept path. */
public enum ResultFile {
  RUNS,
  SUMMARY,
  EVENTS,
  TIMESERIES,
  BROKERS,
  SCALING;

  /** Between the notices in one cell. */
  public static final String NOTICE_SEPARATOR = " | ";

  static final ImmutableList<Metric> EVENT_METRICS =
      Arrays.stream(Metric.values())
          .filter(metric -> metric.kind() == Metric.Kind.EVENT)
          .collect(ImmutableList.toImmutableList());

  public String fileName() {
    return name().toLowerCase(Locale.ROOT) + ".csv";
  }

  /** The header row. */
  public String header(List<String> sweptPaths) {
    Csv row = new Csv().texts(sweptPaths);
    if (this != SUMMARY) {
      row.text("replication");
    }
    switch (this) {
      case RUNS -> {
        row.text("seed");
        Column.ALL.forEach(column -> row.text(column.name()));
        row.texts(List.of("bottleneck", "notices", "error"));
      }
      case SUMMARY -> {
        Column.ALL.forEach(column -> row.text(column.name()).text(column.name() + "_ci95"));
        row.texts(List.of("bottleneck", "notices", "error"));
      }
      case EVENTS -> {
        row.texts(List.of("event", "at_s", "do", "target"));
        EVENT_METRICS.forEach(metric -> row.text(metric.column()));
      }
      case TIMESERIES -> {
        row.text("time_s");
        for (TimeStep.Series series : TimeStep.Series.values()) {
          row.text(series.column());
        }
        row.text("leaders_by_broker");
      }
      case BROKERS ->
          row.texts(
              List.of(
                  "broker",
                  "cpu_utilisation",
                  "network_utilisation",
                  "disk_utilisation",
                  "leaders",
                  "replicas"));
      case SCALING -> row.texts(List.of("at_s", "subject", "from", "to", "reason"));
    }
    return row.endRow().toString();
  }
}
