package org.partisim.experiments.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.Numbers;
import org.partisim.experiments.text.Words;

/**
 * Writes {@code report.html}: one page that works offline. Its text and tables are written here, so
 * that they show where scripts don't run, as in a mail preview; {@code report.js} draws the charts.
 */
public final class Report {
  private static final String ECHARTS =
      "META-INF/resources/webjars/echarts/5.3.1/dist/echarts.common.min.js";
  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");
  private static final int MAX_TABLE_ROWS = 120;
  private static final int MAX_NOTICES = 40;

  private final Results results;
  private final Study study;
  private final List<Detail> details;

  private Report(Results results) throws IOException {
    this.results = results;
    study = results.study();
    details = Detail.read(results);
  }

  /** Writes the report into a finished result folder of {@code study}. */
  public static void write(Study study, Path folder) throws IOException {
    Report report = new Report(Results.read(study, folder));
    String template = Resources.toString(Resources.getResource(Report.class, "report.html"), UTF_8);
    try (OutputStream page = Files.newOutputStream(folder.resolve("report.html"))) {
      Matcher slots = SLOT.matcher(template);
      int done = 0;
      while (slots.find()) {
        page.write(template.substring(done, slots.start()).getBytes(UTF_8));
        page.write(report.content(slots.group(1)));
        done = slots.end();
      }
      page.write(template.substring(done).getBytes(UTF_8));
    }
  }

  private byte[] content(String slot) throws IOException {
    return switch (slot) {
      case "echarts" -> Resources.toByteArray(Resources.getResource(ECHARTS));
      case "style" -> resource("report.css");
      case "charts" -> resource("charts.js");
      case "script" -> resource("report.js");
      default -> html(slot).getBytes(UTF_8);
    };
  }

  private static byte[] resource(String name) throws IOException {
    return Resources.toByteArray(Resources.getResource(Report.class, name));
  }

  private String html(String slot) {
    boolean sweep = results.grid().isSweep();
    return switch (slot) {
      case "name" -> Html.text(study.name());
      case "description" -> Html.text(study.description());
      case "size" -> size();
      case "kind" -> sweep ? "sweep" : "single";
      case "answer" -> answer();
      case "choice" -> choice();
      case "figures" -> perPoint(Detail::figuresHtml);
      case "actions" -> perPoint(Detail::scalingHtml);
      case "points" ->
          sweep ? Tables.points(results, MAX_TABLE_ROWS, results.headlines(), " ± ").html() : "";
      case "range" -> range();
      case "assumptions" -> assumptions();
      case "ignored" -> ignored();
      case "data" -> Json.of(data());
      default -> throw new IllegalArgumentException("the template has an unknown slot: " + slot);
    };
  }

  private String size() {
    String runs = Numbers.count(study.replications(), "simulated run");
    return results.grid().isSweep()
        ? Numbers.count(results.outcomes().size(), "configuration") + ", with " + runs + " of each"
        : runs;
  }

  private String answer() {
    StringBuilder html = new StringBuilder();
    for (Findings.Finding finding : Findings.of(results)) {
      html.append(finding.warning() ? "<li class=\"warning\">" : "<li>")
          .append(Html.text(finding.text()))
          .append("</li>\n");
    }
    Notices.of(results)
        .forEach(
            notice ->
                html.append("<li class=\"caveat\">").append(Html.text(notice)).append("</li>\n"));
    MeasuredRange.sentence(results)
        .ifPresent(
            sentence ->
                html.append("<li class=\"caveat\">")
                    .append(Html.text(sentence))
                    .append(" <a href=\"#trust\">Details</a></li>"));
    return html.toString();
  }

  private String choice() {
    StringBuilder html = new StringBuilder("<label>Point <select id=\"point\">");
    for (Detail detail : details) {
      Outcome outcome = detail.outcome();
      String status = Tables.status(results, outcome);
      html.append("<option value=\"")
          .append(outcome.index())
          .append(outcome.equals(results.featured()) ? "\" selected>" : "\">");
      html.append(
              Html.text(
                  results.grid().name(outcome) + (status.isEmpty() ? "" : " (" + status + ")")))
          .append("</option>");
    }
    html.append("</select></label>");
    if (details.size() < results.outcomes().size()) {
      html.append(Html.note("This page holds the detail of " + results.describeSelection(details)));
    }
    return html.toString();
  }

  private String perPoint(Function<Detail, String> content) {
    StringBuilder html = new StringBuilder();
    for (Detail detail : details) {
      html.append("<div data-point=\"")
          .append(detail.outcome().index())
          .append(detail.outcome().equals(results.featured()) ? "\">" : "\" hidden>");
      html.append(content.apply(detail)).append("</div>\n");
    }
    return html.toString();
  }

  private String range() {
    Listing table =
        new Listing()
            .textColumn("Aspect")
            .textColumn("This study")
            .textColumn("Checked against real clusters")
            .textColumn("Distance");
    MeasuredRange.compare(results)
        .forEach(
            row -> table.row(List.of(row.aspect(), row.here(), row.measured(), row.verdict())));
    return table.html();
  }

  private String assumptions() {
    Outcome featured = results.featured();
    String lead =
        results.grid().isSweep()
            ? Html.element(
                "p",
                "For "
                    + results.grid().name(featured)
                    + ". The other points differ only in "
                    + Words.list(study.sweptPaths())
                    + ".")
            : "";
    return lead + Assumptions.of(results.scenarioOf(featured)).html();
  }

  private String ignored() {
    List<String> notices = study.notices();
    if (notices.isEmpty()) {
      return "<p>None: the model uses every setting that the scenario states.</p>";
    }
    return Html.list(notices.subList(0, Math.min(MAX_NOTICES, notices.size())))
        + (notices.size() > MAX_NOTICES
            ? Html.note("And " + Numbers.whole(notices.size() - MAX_NOTICES) + " more.")
            : "");
  }

  private Map<String, Object> data() {
    return ImmutableMap.of(
        "name", study.name(),
        "colours", Panel.COLOURS,
        "replications", study.replications(),
        "phases", Outage.PHASES.stream().map(Measure::heading).toList(),
        "sweep", results.grid().isSweep() ? SweepData.of(results) : false,
        "details", details.stream().map(Detail::data).toList());
  }
}
