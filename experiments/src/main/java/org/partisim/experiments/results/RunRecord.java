package org.partisim.experiments.results;

import com.google.common.base.Splitter;
import com.google.common.primitives.ImmutableDoubleArray;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.scenario.ResultPath;
import org.partisim.experiments.scenario.Scope;
import org.partisim.model.result.Bottleneck;

/**
 * What the result files say about one run. Figures are listed by {@link Column#index}, with NaN for
 * one that is absent.
 *
 * @param bottleneck null if the run failed, or if the folder holds only {@code bottleneckText}
 * @param error why the run failed; empty if it didn't
 */
record RunRecord(
    String seed,
    ImmutableDoubleArray cluster,
    Map<String, ImmutableDoubleArray> topics,
    Map<String, ImmutableDoubleArray> groups,
    List<RunRecord.Event> events,
    @Nullable Bottleneck bottleneck,
    String bottleneckText,
    List<Remark> remarks,
    String error) {

  /** A row of {@code events.csv}. */
  record Event(
      String name, double atSeconds, String action, String target, ImmutableDoubleArray values) {}

  /**
   * Reads a run's rows.
   *
   * @param findings its line of {@code findings.jsonl}, if the folder has one
   */
  static RunRecord of(
      ResultRow run, Function<ResultFile, List<ResultRow>> rows, @Nullable String findings) {
    Optional<Diagnosis> diagnosis =
        Optional.ofNullable(findings).flatMap(line -> Json.read(line, Diagnosis.class));
    return new RunRecord(
        run.text("seed"),
        run.values(),
        entries(rows.apply(ResultFile.TOPICS), Scope.TOPIC),
        entries(rows.apply(ResultFile.GROUPS), Scope.GROUP),
        rows.apply(ResultFile.EVENTS).stream().map(RunRecord::event).toList(),
        diagnosis.map(Diagnosis::bottleneck).orElse(null),
        run.text("bottleneck"),
        diagnosis
            .map(typed -> typed.notices().stream().map(Remark::of))
            .orElseGet(
                () ->
                    Splitter.on(ResultFile.NOTICE_SEPARATOR)
                        .omitEmptyStrings()
                        .splitToStream(run.text("notices"))
                        .map(text -> new Remark(text, null)))
            .toList(),
        run.text("error"));
  }

  private static Map<String, ImmutableDoubleArray> entries(List<ResultRow> rows, Scope scope) {
    Map<String, ImmutableDoubleArray> entries = new LinkedHashMap<>();
    rows.forEach(row -> entries.put(row.text(scope.noun()), row.values()));
    return entries;
  }

  private static Event event(ResultRow row) {
    return new Event(
        row.text("event"), row.number("at_s"), row.text("do"), row.text("target"), row.values());
  }

  RunRecord withoutEvents() {
    return new RunRecord(
        seed, cluster, topics, groups, List.of(), bottleneck, bottleneckText, remarks, error);
  }

  Map<String, ImmutableDoubleArray> entries(Scope scope) {
    return switch (scope) {
      case CLUSTER -> Map.of("", cluster);
      case TOPIC -> topics;
      case GROUP -> groups;
    };
  }

  double get(ResultPath path) {
    ImmutableDoubleArray values =
        path.scope() == Scope.CLUSTER ? cluster : entries(path.scope()).get(path.entry());
    return values == null ? Double.NaN : values.get(path.column().index());
  }
}
