package org.partisim.experiments.compare;

import com.google.common.base.Joiner;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.partisim.experiments.results.PointSummary;
import org.partisim.experiments.results.StoredResults;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.spec.Scenario;

/**
 * One of the two designs, with its results.
 *
 * @param name as the user gave it
 * @param chosen the points that take part
 */
public record Side(String name, StoredResults stored, List<Side.Chosen> chosen) {
  /** Each point's summary is held in memory, and gets a part of the page. */
  public static final int MOST_POINTS = 500;

  /** One point, with the value of each swept path that the user has not fixed. */
  record Chosen(Study study, int index, Map<String, String> values, PointSummary summary) {
    Scenario scenario() {
      return study.point(index).scenario();
    }

    Map<String, String> inputs() {
      return study.inputs(index);
    }
  }

  /**
   * Reads a side.
   *
   * @param fixed values of swept paths, which choose among the points
   * @throws BadInputException if they leave no point, or too many
   */
  public static Side read(String name, StoredResults stored, Map<String, String> fixed)
      throws IOException {
    Study study = stored.study();
    IntFunction<Map<String, String>> valuesOf =
        index -> {
          Map<String, String> values = new LinkedHashMap<>();
          Streams.forEachPair(
              study.sweptPaths().stream(), study.values(index).stream(), values::put);
          return values;
        };
    Set<Integer> wanted =
        IntStream.range(0, study.pointCount())
            .filter(
                index -> Maps.difference(valuesOf.apply(index), fixed).entriesDiffering().isEmpty())
            .boxed()
            .collect(Collectors.toSet());
    if (wanted.isEmpty()) {
      throw new BadInputException(
          name
              + " has no point with "
              + Joiner.on(", ").withKeyValueSeparator('=').join(fixed)
              + ".");
    }
    checkSize(name, wanted.size());
    List<Chosen> chosen = new ArrayList<>();
    stored.forEachPoint(
        wanted::contains,
        (index, summary) ->
            chosen.add(
                new Chosen(
                    study,
                    index,
                    Maps.difference(valuesOf.apply(index), fixed).entriesOnlyOnLeft(),
                    summary)));
    return new Side(name, stored, chosen);
  }

  /** Refuses a side with too many points. */
  public static void checkSize(String name, int points) {
    if (points > MOST_POINTS) {
      throw new BadInputException(
          "%s has %s, and compare takes up to %d. Fix a swept path with --set."
              .formatted(name, Numbers.count(points, "point"), MOST_POINTS));
    }
  }
}
