package org.partisim.experiments.validation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVParser;
import org.partisim.experiments.results.Csv;

/** What is known of why each missed case is missed. {@code misses.csv} has it, written by hand. */
final class Misses {
  private Misses() {}

  /** Each reason, by the {@link #key} of its case. */
  static Map<List<String>, String> reasons() {
    try (CSVParser rows = Csv.read(ReferenceCase.resource("misses.csv"))) {
      return rows.stream()
          .collect(
              Collectors.toMap(
                  row -> List.of(row.get("scenario") + ";" + row.get("set"), row.get("metric")),
                  row -> row.get("reason")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<String> key(ReferenceCase missed) {
    return List.of(missed.setUp(), missed.metric());
  }
}
