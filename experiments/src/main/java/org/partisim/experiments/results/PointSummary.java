package org.partisim.experiments.results;

import com.google.common.collect.Lists;
import com.google.common.math.Stats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.ResultPath;
import org.partisim.experiments.scenario.Scope;
import org.partisim.experiments.text.Amounts;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Bottleneck;
import org.partisim.model.result.Metric;

/** The replications of one point: a row of {@code summary.csv}, and what lies behind it. */
public final class PointSummary {
  private final List<String> swept;
  private final List<RunRecord> runs = new ArrayList<>();

  private final Predicate<Column> known;

  public PointSummary(List<String> swept) {
    this(swept, column -> true);
  }

  private PointSummary(List<String> swept, Predicate<Column> known) {
    this.swept = swept;
    this.known = known;
  }

  /** The same runs without their events, and with figures in only some columns. */
  public PointSummary only(Predicate<Column> columns) {
    PointSummary some = new PointSummary(swept, columns);
    runs.forEach(run -> some.add(run.withoutEvents()));
    return some;
  }

  /** Adds the next replication. */
  public void add(RunRows run) {
    add(run.read());
  }

  void add(RunRecord run) {
    runs.add(run);
  }

  /** The value of each swept path. */
  public List<String> swept() {
    return swept;
  }

  public int replications() {
    return runs.size();
  }

  /** Each replication's. */
  public List<String> seeds() {
    return Lists.transform(runs, RunRecord::seed);
  }

  /** A figure in each replication; NaN where one lacks it. */
  public double[] values(ResultPath path) {
    double[] values = new double[runs.size()];
    Arrays.setAll(values, run -> known.test(path.column()) ? runs.get(run).get(path) : Double.NaN);
    return values;
  }

  /**
   * A quiet topic or group may see no record in some run. Its latency is then that of the others.
   */
  public Estimate estimate(ResultPath path) {
    double[] values = values(path);
    return Estimate.of(
        path.scope() != Scope.CLUSTER && path.column().isLatency() && error().isEmpty()
            ? Arrays.stream(values).filter(value -> !Double.isNaN(value)).toArray()
            : values);
  }

  public Estimate estimate(Column column) {
    return estimate(ResultPath.of(column));
  }

  /** The mean as written, or NaN if any replication lacks the value. */
  public double mean(Column column) {
    return estimate(column).mean();
  }

  public double mean(Metric metric) {
    return mean(Column.of(metric));
  }

  /** The names of its topic or group entries. A folder of release 1.0.0 has none. */
  public List<String> entries(Scope scope) {
    return runs.stream().flatMap(run -> run.entries(scope).keySet().stream()).distinct().toList();
  }

  /** The events that every run had, which leaves out most of an autoscaler's. */
  public List<EventSummary> events() {
    Map<List<Object>, List<RunRecord.Event>> events = new LinkedHashMap<>();
    for (RunRecord run : runs) {
      for (RunRecord.Event event : run.events()) {
        events
            .computeIfAbsent(List.of(event.name(), event.atSeconds()), key -> new ArrayList<>())
            .add(event);
      }
    }
    return events.values().stream()
        .filter(same -> same.size() >= runs.size())
        .map(EventSummary::new)
        .toList();
  }

  /** The run with the least headroom. Of equals, an overloaded one comes first. */
  private RunRecord tightest() {
    ResultPath headroom = ResultPath.of(Column.of(Metric.HEADROOM));
    ResultPath overloaded = ResultPath.of(Column.of(Metric.OVERLOADED));
    return Collections.min(
        runs,
        Comparator.comparingDouble((RunRecord run) -> run.get(headroom))
            .thenComparingDouble(run -> -run.get(overloaded)));
  }

  /** That of the replication with the least headroom. */
  public Optional<Bottleneck> bottleneck() {
    return Optional.ofNullable(tightest().bottleneck());
  }

  /** The same in the words that were stored. */
  public String bottleneckText() {
    return tightest().bottleneckText();
  }

  /** The first failed replication's error; empty if none failed. */
  public String error() {
    for (RunRecord run : runs) {
      if (!run.error().isEmpty()) {
        return run.error();
      }
    }
    return "";
  }

  /** The runs' notices, each as the first run to give it had it. */
  public List<Remark> remarks() {
    List<Remark> remarks = new ArrayList<>();
    Set<Object> told = new HashSet<>();
    for (RunRecord run : runs) {
      // One run's notices all stay, since they may differ only in a partition's number.
      List<Remark> news =
          run.remarks().stream().filter(remark -> !told.contains(remark.subject())).toList();
      news.forEach(remark -> told.add(remark.subject()));
      remarks.addAll(news);
    }
    return remarks;
  }

  /** A sentence on the figures that only some replications have, if there are any. */
  public Optional<String> gaps() {
    if (runs.size() < 2 || !error().isEmpty()) {
      return Optional.empty();
    }
    List<String> gaps = new ArrayList<>();
    for (Metric metric : Metric.values()) {
      double[] present =
          Arrays.stream(values(ResultPath.of(Column.of(metric))))
              .filter(value -> !Double.isNaN(value))
              .toArray();
      if (present.length > 0 && present.length < runs.size()) {
        gaps.add(
            "the %s (%s in the %d of %d runs that have it)"
                .formatted(
                    metric.label(),
                    Amounts.phrase(metric.unit(), Stats.meanOf(present)),
                    present.length,
                    runs.size()));
      }
    }
    return gaps.isEmpty()
        ? Optional.empty()
        : Optional.of("No mean is given for " + Words.list(gaps) + ".");
  }

  /** Its row of {@code summary.csv}. */
  public String row() {
    Csv row = new Csv().texts(swept);
    for (Column column : Column.ALL) {
      Estimate estimate = estimate(column);
      row.number(estimate.mean()).number(estimate.halfWidth());
    }
    String notices =
        Stream.concat(remarks().stream().map(Remark::text), gaps().stream())
            .collect(Collectors.joining(ResultFile.NOTICE_SEPARATOR));
    return row.text(bottleneckText()).text(notices).text(error()).endRow().toString();
  }

  /** The bill's items, in dollars a month. A folder of release 1.0.0 has none. */
  public Map<Metric, Double> bill() {
    Map<Metric, Double> items = new EnumMap<>(Metric.class);
    for (Metric metric : Metric.values()) {
      if (metric.kind() == Metric.Kind.COST && !Double.isNaN(mean(metric))) {
        items.put(metric, mean(metric));
      }
    }
    return items;
  }

  /** What {@code cost.csv} calls an item of the bill. */
  public static String itemName(Metric item) {
    return item.column().replace("_usd", "");
  }

  /** Its rows of {@code cost.csv}. */
  String costRows() {
    Csv rows = new Csv();
    bill()
        .forEach(
            (item, dollars) -> rows.texts(swept).text(itemName(item)).number(dollars).endRow());
    return rows.toString();
  }
}
