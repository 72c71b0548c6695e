package org.partisim.experiments.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.text.BottleneckText;
import org.partisim.experiments.text.NoticeText;
import org.partisim.model.result.BrokerUse;
import org.partisim.model.result.EntryResult;
import org.partisim.model.result.EventResult;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.result.ScalingAction;
import org.partisim.model.result.TimeStep;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Scenario;

/**
 * One run's share of the result files. It is formatted where the run ran, so that writing a folder
 * only joins text.
 *
 * @param rows its lines of each file, from the column after {@code replication}
 * @param findings its line of {@code findings.jsonl}
 * @param error why the run failed; empty if it didn't
 */
public record RunRows(Map<ResultFile, List<String>> rows, String findings, String error) {
  private static final Map<ResultFile, ResultRow.Header> HEADERS = new ConcurrentHashMap<>();

  /** One run gives no advice on a swept path, where the other points know better. */
  public static RunRows of(Scenario scenario, List<String> sweptPaths, RunResult result) {
    return format(
        scenario.seed(),
        result,
        BottleneckText.of(
            result.bottleneck(),
            scenario,
            remedy -> sweptPaths.stream().noneMatch(remedy::isTriedBy)),
        new Diagnosis(result.bottleneck(), result.notices()),
        "");
  }

  public static RunRows failed(long seed, String error) {
    return format(seed, RunResult.EMPTY, "", new Diagnosis(null, List.of()), error);
  }

  private static RunRows format(
      long seed, RunResult result, String bottleneck, Diagnosis diagnosis, String error) {
    Csv run = new Csv().text(Long.toString(seed));
    addMetrics(run, ResultFile.RUNS, result.metrics(), result.steady(), result.settled());
    run.text(bottleneck)
        .text(
            String.join(
                ResultFile.NOTICE_SEPARATOR, Lists.transform(result.notices(), NoticeText::of)))
        .text(error);
    Map<ResultFile, List<String>> rows = new EnumMap<>(ResultFile.class);
    rows.put(ResultFile.RUNS, lines(List.of(run), row -> row));
    rows.put(ResultFile.TOPICS, lines(result.topics(), topic -> row(ResultFile.TOPICS, topic)));
    rows.put(ResultFile.GROUPS, lines(result.groups(), group -> row(ResultFile.GROUPS, group)));
    rows.put(ResultFile.EVENTS, lines(result.events(), RunRows::row));
    rows.put(ResultFile.TIMESERIES, lines(result.timeline(), RunRows::row));
    rows.put(ResultFile.BROKERS, lines(result.brokers(), RunRows::row));
    rows.put(ResultFile.SCALING, lines(result.scaling(), RunRows::row));
    return new RunRows(rows, Json.line(diagnosis), error);
  }

  private static <T> List<String> lines(List<T> items, Function<T, Csv> row) {
    return items.stream().map(item -> row.apply(item).endRow().toString()).toList();
  }

  private static Csv addMetrics(
      Csv row,
      ResultFile file,
      Map<Metric, Double> whole,
      Map<Metric, Double> steady,
      Map<Metric, Double> settled) {
    for (Column column : file.metrics()) {
      Map<Metric, Double> values =
          switch (column.phase()) {
            case WHOLE -> whole;
            case STEADY -> steady;
            case SETTLED -> settled;
          };
      row.number(values.getOrDefault(column.metric(), Double.NaN));
    }
    return row;
  }

  private static Csv row(ResultFile file, EntryResult entry) {
    return addMetrics(
        new Csv().text(entry.name()), file, entry.metrics(), entry.steady(), entry.settled());
  }

  private static Csv row(EventResult event) {
    Map<Metric, Double> metrics = new HashMap<>(event.during());
    metrics.putAll(event.metrics());
    Csv row = new Csv().text(event.name()).number(event.atSeconds());
    row.text(Names.of(event.action())).text(event.subject());
    return addMetrics(row, ResultFile.EVENTS, metrics, Map.of(), Map.of());
  }

  private static Csv row(TimeStep step) {
    Csv row = new Csv().number(step.seconds());
    for (TimeStep.Series series : TimeStep.Series.values()) {
      row.number(step.values().getOrDefault(series, Double.NaN));
    }
    return row.text(Joiner.on(' ').join(step.leadersByBroker()));
  }

  private static Csv row(BrokerUse use) {
    Csv row = new Csv().text(use.broker()).number(use.cpu()).number(use.network());
    return row.number(use.disk()).number(use.leaders()).number(use.replicas());
  }

  private static Csv row(ScalingAction action) {
    Csv row = new Csv().number(action.atSeconds()).text(action.subject());
    return row.number(action.from()).number(action.to()).text(action.reason());
  }

  public boolean hasFailed() {
    return !error.isEmpty();
  }

  /** The run as a reader of the files will see it. */
  RunRecord read() {
    return RunRecord.of(parse(ResultFile.RUNS).get(0), this::parse, findings);
  }

  private List<ResultRow> parse(ResultFile file) {
    List<String> lines = rows.getOrDefault(file, List.of());
    if (lines.isEmpty()) {
      return List.of();
    }
    ResultRow.Header header =
        HEADERS.computeIfAbsent(file, unused -> new ResultRow.Header(file.columns(), 0));
    try (CSVParser parser = CSVParser.parse(String.join("", lines), CSVFormat.RFC4180)) {
      return parser.stream().map(cells -> new ResultRow(cells, header)).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The form that is saved and sent between machines. */
  public byte[] toBytes() {
    return Json.line(this).getBytes(UTF_8);
  }

  public static RunRows fromBytes(byte[] bytes) {
    return Json.read(new String(bytes, UTF_8), RunRows.class).orElseThrow();
  }
}
