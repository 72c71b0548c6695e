package org.partisim.experiments.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.text.Words;

/** The runs' notices, each told once with the points that it concerns. */
final class Notices {
  private static final int MOST = 6;

  private Notices() {}

  static List<String> of(Results results) {
    // Notices that differ only in their figures are told as the first point has them.
    Map<String, String> wordings = new HashMap<>();
    Map<String, Set<Outcome>> pointsByWording = new LinkedHashMap<>();
    for (Outcome outcome : results.outcomes()) {
      for (String notice : outcome.notices()) {
        pointsByWording
            .computeIfAbsent(
                wordings.computeIfAbsent(notice, PointSummary::wording),
                unused -> new LinkedHashSet<>())
            .add(outcome);
      }
    }
    List<String> notices = new ArrayList<>();
    for (Map.Entry<String, Set<Outcome>> entry : pointsByWording.entrySet()) {
      List<Outcome> points = List.copyOf(entry.getValue());
      String place = Words.capitalised(Region.where(results, points).strip());
      boolean differ =
          points.size() > 1
              && wordings.values().stream().filter(entry.getKey()::equals).count() > 1;
      boolean everywhere = !differ && points.size() == results.outcomes().size();
      String lead =
          place.isEmpty() || everywhere ? "" : place + (differ ? ", for example: " : ": ");
      points.get(0).notices().stream()
          .filter(notice -> entry.getKey().equals(wordings.get(notice)))
          .forEach(notice -> notices.add(lead + notice));
      if (notices.size() > MOST) {
        notices.subList(MOST, notices.size()).clear();
        notices.add("More notices are in summary.csv.");
        break;
      }
    }
    return notices;
  }
}
