package org.partisim.experiments.report;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.Scope;
import org.partisim.experiments.text.Listing;
import org.partisim.experiments.text.Statement;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Metric;

/** The answer of {@code run}, which opens both the terminal's output and the page. */
final class RunAnswer {
  private static final int MAX_TRENDS = 4;
  private static final int MAX_TRENDS_BESIDE_GOALS = 2;
  private static final int MAX_POINTS = 40;
  private static final int SELECTED_POINTS = 16;
  private static final int MAX_MEASURES = 6;
  private static final int MAX_EVENTS = 12;
  private static final int MAX_ENTRIES = 8;
  private static final Pattern RANGE = Pattern.compile(" [$\\d][\\d,.%]*-\\$?\\d");

  private static final ImmutableSet<Metric> IN_TABLE_ONLY =
      ImmutableSet.of(Metric.BROKER_CPU_UTILISATION, Metric.BROKER_HEAP_MB);

  private final Results results;
  private final List<Statement> statements = new ArrayList<>();

  private RunAnswer(Results results) {
    this.results = results;
  }

  static List<Statement> statements(Results results) {
    RunAnswer answer = new RunAnswer(results);
    if (results.grid().isSweep()) {
      answer.sweep();
    } else {
      answer.statements.addAll(describe(results, results.featured()));
    }
    answer.statements.addAll(Caveats.of(results));
    return Statement.worstFirst(answer.statements);
  }

  /** Everything about one point, from its verdict to its bill. */
  static List<Statement> describe(Results results, PointResult point) {
    PointText text = results.text(point);
    List<Statement> statements = new ArrayList<>(text.verdict(point.verdict()));
    if (!point.verdict().hasError()) {
      text.losses().ifPresent(statements::add);
      text.throughput().ifPresent(statements::add);
      PointText.traffic(text.scenario()).ifPresent(statements::add);
      statements.addAll(text.events());
      text.limit(new Advice(results, point)).map(Statement::plain).ifPresent(statements::add);
      text.bill().ifPresent(statements::add);
    }
    return statements;
  }

  /** The few tables that a terminal has room for. */
  static List<Listing> tables(Results results) {
    List<PointResult> points = results.selection(MAX_POINTS);
    Listing events = Tables.events(results, points, MAX_EVENTS);
    if (results.grid().isSweep()) {
      int rows = results.points().size() <= MAX_POINTS ? MAX_POINTS : SELECTED_POINTS;
      return List.of(Tables.points(results, rows, results.headlines(MAX_MEASURES), ""), events);
    }
    PointText only = results.text(results.featured());
    List<Listing> tables = new ArrayList<>(List.of(PointTables.phases(only), events));
    for (Scope scope : List.of(Scope.TOPIC, Scope.GROUP)) {
      if (only.point().entries(scope).size() > 1) {
        tables.add(PointTables.entries(only.point(), scope, MAX_ENTRIES));
      }
    }
    return tables;
  }

  private void sweep() {
    statements.addAll(SweepVerdict.of(results));
    Measure lost = Measure.of(Metric.LOST_RECORDS);
    List<PointResult> losing = results.where(point -> point.mean(lost) > 0);
    if (!losing.isEmpty()) {
      statements.add(
          Statement.warning(
              "Acknowledged records are lost%s: %s in a run"
                  .formatted(Region.where(results, losing), Span.of(losing, lost).phrase(lost))));
    }
    trends();
    if (isFlatOut()) {
      statements.add(
          Statement.plain("Producers send as fast as they can, so throughput is a ceiling"));
    }
    PointResult featured = results.featured();
    PointText.traffic(results.scenarioOf(featured)).ifPresent(statements::add);
    Set<String> told = new HashSet<>();
    for (PointResult point : limited()) {
      results
          .text(point)
          .limit(new Advice(results, point))
          .filter(told::add)
          .ifPresent(text -> sayOf(point, text));
    }
    if (!results.goals().isEmpty() && featured.verdict().passes()) {
      results.text(featured).bill().ifPresent(bill -> sayOf(featured, bill.text()));
    }
  }

  private void sayOf(PointResult point, String text) {
    statements.add(
        Statement.plain("With " + results.grid().name(point) + ": " + Words.continued(text)));
  }

  private void trends() {
    boolean asked = !results.study().charts().isEmpty();
    int most = asked || results.goals().isEmpty() ? MAX_TRENDS : MAX_TRENDS_BESIDE_GOALS;
    List<Measure> told = new ArrayList<>();
    for (Measure measure : results.headlines()) {
      if (told.size() < most && (asked || isNews(measure, told))) {
        new SweepTrend(results, measure)
            .sentence()
            .ifPresent(
                sentence -> {
                  List<PointResult> lacking =
                      results.where(point -> !point.verdict().hasError() && !point.has(measure));
                  String gap =
                      lacking.isEmpty()
                          ? ""
                          : " There is no such figure" + Region.where(results, lacking);
                  statements.add(Statement.plain(sentence + gap));
                  told.add(measure);
                });
      }
    }
    if (statements.stream().anyMatch(statement -> RANGE.matcher(statement.text()).find())) {
      statements.add(
          Statement.note(
              "A range of figures covers the swept values that its sentence does not name"));
    }
  }

  /** A figure is worth a sentence if it comes first, changes, or is what an event cost. */
  private boolean isNews(Measure measure, List<Measure> told) {
    if (told.stream()
        .anyMatch(
            other ->
                other.metric() == measure.metric() || (other.isLatency() && measure.isLatency()))) {
      return false;
    }
    // The table is enough for how busy brokers are.
    if (!told.isEmpty() && IN_TABLE_ONLY.contains(measure.metric())) {
      return false;
    }
    return told.isEmpty()
        || PointText.LENGTHS.contains(measure.metric())
        || Span.of(results.points(), measure).relativeWidth() >= Span.NOTABLE;
  }

  /** The points whose limit is told: the choice, the onset of overload, or a peak and collapse. */
  private Set<PointResult> limited() {
    Set<PointResult> points = new LinkedHashSet<>();
    if (!results.goals().isEmpty()) {
      points.add(results.featured());
    } else if (isFlatOut()) {
      points.addAll(peakAndCollapse());
    }
    if (!isFlatOut()) {
      results.where(PointResult::isOverloaded).stream().findFirst().ifPresent(points::add);
    }
    if (points.isEmpty() && results.study().charts().isEmpty()) {
      points.add(results.featured());
    }
    return points;
  }

  /**
   * The point of highest throughput, and the first further along the axis with under half of it.
   */
  private List<PointResult> peakAndCollapse() {
    Measure throughput = results.steadyIfEvents(Measure.of(Metric.PRODUCED_MB_PER_S));
    List<PointResult> measured = results.where(point -> point.has(throughput));
    if (measured.isEmpty()) {
      return List.of();
    }
    Dimension axis = results.grid().axis();
    PointResult peak =
        Collections.max(measured, Comparator.comparingDouble(point -> point.mean(throughput)));
    Optional<PointResult> collapse =
        measured.stream()
            .filter(
                point ->
                    axis.levelOf(point) > axis.levelOf(peak)
                        && point.mean(throughput) < peak.mean(throughput) / 2)
            .min(Comparator.comparingInt(axis::levelOf));
    return Stream.concat(Stream.of(peak), collapse.stream()).toList();
  }

  private boolean isFlatOut() {
    return results.scenarios().stream().allMatch(PointText::isFlatOut);
  }
}
