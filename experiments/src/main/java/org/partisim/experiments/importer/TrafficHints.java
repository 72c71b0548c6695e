package org.partisim.experiments.importer;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.RateUnit;
import org.partisim.experiments.scenario.TimeColumn;
import org.partisim.experiments.scenario.tree.Field;

/**
 * What the user says of files from monitoring, where they don't say so themselves.
 *
 * @param units each {@code UNIT} for every file, or {@code FILE=UNIT}
 * @param counter whether numbers without a metric's name are running totals
 * @param interval between scrapes that carry no times
 */
public record TrafficHints(
    List<String> units,
    boolean counter,
    Optional<TimeColumn.Kind> time,
    Optional<Duration> interval) {
  static final TrafficHints NONE =
      new TrafficHints(List.of(), false, Optional.empty(), Optional.empty());

  /** The unit that is given for this file, or else the one for every file. */
  Optional<RateUnit> unitOf(Source source) {
    return Stream.of(source.path() + "=", source.name() + "=", "")
        .flatMap(
            prefix ->
                units.stream()
                    .filter(unit -> unit.startsWith(prefix))
                    .map(unit -> unit.substring(prefix.length())))
        .filter(unit -> !unit.contains("="))
        .findFirst()
        .map(
            text ->
                RateUnit.only(text)
                    .filter(unit -> counter || !Double.isNaN(unit.seconds()))
                    .orElseThrow(
                        () ->
                            new BadInputException(
                                "--unit: expected a unit such as /s, /5min or B/s, found "
                                    + Field.quote(text))));
  }
}
