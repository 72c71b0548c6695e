package org.partisim.experiments.report;

import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.SECOND;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.partisim.experiments.results.ResultFile;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Words;

/**
 * What the page shows of one chosen point: its first run over time, its brokers and its outages.
 */
final class Detail {
  private static final int MAX_POINTS = 48;
  private static final int STEPS_IN_ALL = 6_000;
  private static final int MAX_STEPS = 600;
  private static final int MAX_BROKERS = 12;
  private static final int MAX_OUTAGES = 12;
  private static final int MAX_MARKS = 100;
  private static final int MAX_ACTIONS_LISTED = 40;

  private final Results results;
  private final Outcome outcome;
  private final Timeline timeline;
  private final List<Row> events = new ArrayList<>();
  private final List<Row> brokers = new ArrayList<>();
  private final List<Row> scaling = new ArrayList<>();
  private final List<Outage> outages = new ArrayList<>();

  private Detail(Results results, Outcome outcome, int maxSteps) {
    this.results = results;
    this.outcome = outcome;
    timeline = new Timeline(maxSteps);
  }

  /** The details of every point, or of a selection in a large sweep. */
  static List<Detail> read(Results results) throws IOException {
    List<Outcome> points = results.selection(MAX_POINTS);
    int maxSteps = Math.min(MAX_STEPS, STEPS_IN_ALL / points.size());
    Map<List<String>, Detail> details = new LinkedHashMap<>();
    points.forEach(point -> details.put(point.values(), new Detail(results, point, maxSteps)));
    Row.forFirstRuns(
        results.path(ResultFile.TIMESERIES),
        points,
        row -> requireNonNull(details.get(row.key())).timeline.add(row));
    readFirstRuns(results, ResultFile.EVENTS, details, (detail, row) -> detail.events.add(row));
    readFirstRuns(results, ResultFile.BROKERS, details, (detail, row) -> detail.brokers.add(row));
    readFirstRuns(results, ResultFile.SCALING, details, (detail, row) -> detail.scaling.add(row));
    for (Outage outage : Outage.read(results, points)) {
      requireNonNull(details.get(outage.outcome().values())).outages.add(outage);
    }
    return List.copyOf(details.values());
  }

  private static void readFirstRuns(
      Results results,
      ResultFile file,
      Map<List<String>, Detail> details,
      BiConsumer<Detail, Row> keep)
      throws IOException {
    results.forEachRow(
        file,
        row -> {
          Detail detail = details.get(row.key());
          if (detail != null && row.text("replication").equals("1")) {
            keep.accept(detail, row);
          }
        });
  }

  Outcome outcome() {
    return outcome;
  }

  /** For the charts. */
  Map<String, Object> data() {
    return ImmutableMap.<String, Object>builder()
        .put("point", outcome.index())
        .put("name", results.grid().name(outcome))
        .put("overloaded", outcome.overloaded())
        .put("warmup", (double) results.scenarioOf(outcome).warmupNanos() / SECOND)
        .put("timeline", timeline.data())
        .put(
            "events",
            Results.spread(events, MAX_MARKS).stream()
                .map(row -> List.of(row.number("at_s"), row.text("do") + " " + row.text("target")))
                .toList())
        .put(
            "scaling",
            Results.spread(scaling, MAX_MARKS).stream()
                .map(row -> List.of(row.number("at_s"), row.text("subject"), row.number("to")))
                .toList())
        .put(
            "outages",
            Results.spread(outages, MAX_OUTAGES).stream()
                .map(
                    outage ->
                        List.of(outage.event(), Outage.PHASES.stream().map(outage::mean).toList()))
                .toList())
        .put("outageCount", outages.size())
        .put(
            "brokers",
            busiestBrokers().stream()
                .map(row -> List.of(row.text("broker"), utilisations(row)))
                .toList())
        .put("brokerCount", brokers.size())
        .buildOrThrow();
  }

  private List<Row> busiestBrokers() {
    return brokers.size() <= MAX_BROKERS
        ? brokers
        : brokers.stream()
            .sorted(Comparator.comparingDouble(row -> -Collections.max(utilisations(row))))
            .limit(MAX_BROKERS)
            .toList();
  }

  private static List<Double> utilisations(Row broker) {
    return Stream.of("cpu_utilisation", "network_utilisation", "disk_utilisation")
        .map(column -> 100 * broker.number(column))
        .toList();
  }

  /** The headline figures, bottleneck and notices. */
  String figuresHtml() {
    StringBuilder html = new StringBuilder("<dl class=\"tiles\">");
    for (Measure measure : results.headlines()) {
      if (outcome.has(measure)) {
        double halfWidth = outcome.halfWidth(measure);
        String remark =
            outcome.isUnsettled(measure)
                ? "overloaded: not steady"
                : halfWidth > 0 ? "± " + measure.phrase(halfWidth) : "";
        html.append("<div>")
            .append(Html.element("dt", measure.title()))
            .append("<dd>")
            .append(Html.text(measure.phrase(outcome.mean(measure))))
            .append(Html.element("small", remark))
            .append("</dd></div>");
      }
    }
    html.append("</dl>\n");
    List<String> remarks = new ArrayList<>();
    if (outcome.failed()) {
      remarks.add("The simulation failed: " + outcome.error());
    }
    results.goals().stream()
        .filter(goal -> !outcome.failed())
        .forEach(
            goal ->
                remarks.add(
                    (outcome.meets(goal) ? "Goal met: " : "Goal missed: ")
                        + Measure.goal(goal)
                        + "."));
    if (!outcome.bottleneck().isEmpty()) {
      remarks.add(Words.sentence("Bottleneck - " + outcome.bottleneck()));
    }
    remarks.addAll(outcome.notices());
    // Without a sweep, the answer has already said all of this.
    return html + (results.grid().isSweep() ? Html.list(remarks) : "");
  }

  /** The scaling actions. */
  String scalingHtml() {
    Listing actions =
        new Listing()
            .numberColumn("Time", "s")
            .textColumn("Scaled")
            .numberColumn("From", "")
            .numberColumn("To", "")
            .textColumn("Reason");
    scaling.stream()
        .limit(MAX_ACTIONS_LISTED)
        .forEach(
            row ->
                actions.row(
                    List.of(
                        Numbers.whole(row.number("at_s")),
                        row.text("subject"),
                        row.text("from"),
                        row.text("to"),
                        row.text("reason"))));
    if (scaling.size() > MAX_ACTIONS_LISTED) {
      actions.note(
          "The first "
              + MAX_ACTIONS_LISTED
              + " of "
              + Numbers.count(scaling.size(), "action")
              + ". All are in scaling.csv.");
    }
    return actions.isEmpty() ? "" : "<h3>Scaling actions</h3>" + actions.html();
  }
}
