package org.partisim.experiments.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.partisim.experiments.results.Remark;
import org.partisim.experiments.results.Verdict;
import org.partisim.experiments.text.NoticeText;
import org.partisim.experiments.text.Statement;
import org.partisim.experiments.text.Words;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;

/** The notes under an answer: what the scenario and its runs leave to know, each told once. */
public final class Caveats {
  private static final int MOST = 6;

  /** A run that went on for no longer than this gets no note for it. */
  private static final int BRIEF_SECONDS = 5;

  private Caveats() {}

  static List<Statement> of(Results results) {
    List<Statement> notes = new ArrayList<>(remarks(results));
    if (!results.grid().isSweep()) {
      results.text(results.featured()).point().gaps().map(Statement::note).ifPresent(notes::add);
    }
    List<String> ignored = results.study().notices();
    ignored.forEach(text -> notes.add(Statement.note(text)));
    new ErrorNotes(results.scenarios())
        .sentence(results.headlines().stream().map(Measure::metric).toList())
        .map(Statement::note)
        .ifPresent(notes::add);
    MeasuredRange.sentence(results).map(Statement::note).ifPresent(notes::add);
    return notes;
  }

  /** A point's remarks that its verdict and its other sentences have not told already. */
  public static List<Statement> ofPoint(List<Remark> remarks, Verdict verdict) {
    return news(remarks, verdict).stream().map(remark -> statement(remark, remark.text())).toList();
  }

  private static List<Remark> news(List<Remark> remarks, Verdict verdict) {
    return remarks.stream()
        .filter(remark -> verdict.breakdowns().stream().noneMatch(kind -> kind.isShownBy(remark)))
        .filter(remark -> !(remark.notice() instanceof Notice.SendsAtFullSpeed))
        .filter(remark -> !isOfMissingReplicas(remark) && !isOfBriefExtension(remark))
        .toList();
  }

  /** It is no news that a broker's replicas stay missing while it is down. */
  private static boolean isOfMissingReplicas(Remark remark) {
    return remark.notice() instanceof Notice.EventUnfinished event
        && event.metrics().equals(List.of(Metric.UNDER_REPLICATED_MS));
  }

  private static boolean isOfBriefExtension(Remark remark) {
    return remark.notice() instanceof Notice.Extended extension
        && extension.seconds() <= BRIEF_SECONDS;
  }

  private static Statement statement(Remark remark, String text) {
    return NoticeText.isWarning(remark.notice()) ? Statement.warning(text) : Statement.note(text);
  }

  /** Remarks that differ only in their figures are told as the first point has them. */
  private static List<Statement> remarks(Results results) {
    Map<Object, Map<PointResult, Remark>> bySubject = new LinkedHashMap<>();
    for (PointResult point : results.points()) {
      for (Remark remark : news(point.remarks(), point.verdict())) {
        bySubject
            .computeIfAbsent(
                remark.notice() instanceof Notice.Projected guess
                    ? guess.metric()
                    : remark.subject(),
                key -> new LinkedHashMap<>())
            .putIfAbsent(point, remark);
      }
    }
    List<Statement> notes = new ArrayList<>();
    for (Map<PointResult, Remark> same : bySubject.values()) {
      List<PointResult> points = List.copyOf(same.keySet());
      Remark first = requireNonNull(same.get(points.get(0)));
      boolean differ = same.values().stream().anyMatch(other -> !other.text().equals(first.text()));
      String place = Words.capitalised(Region.where(results, points).strip());
      boolean everywhere = !differ && points.size() == results.points().size();
      notes.add(
          statement(
              first,
              place.isEmpty() || everywhere
                  ? first.text()
                  : place + (differ ? ", for example: " : ": ") + Words.continued(first.text())));
    }
    notes.sort(Comparator.comparing(Statement::tone));
    if (notes.size() > MOST) {
      notes.subList(MOST, notes.size()).clear();
      notes.add(Statement.note("More notices are in summary.csv"));
    }
    return notes;
  }
}
