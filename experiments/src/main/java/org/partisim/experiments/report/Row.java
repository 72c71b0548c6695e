package org.partisim.experiments.report;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.partisim.experiments.results.Csv;

/** One row of a result file. A column that the file lacks reads as empty. */
final class Row {
  private final CSVRecord cells;
  private final Map<String, Integer> columns;
  private final int sweptColumns;

  private Row(CSVRecord cells, Map<String, Integer> columns, int sweptColumns) {
    this.cells = cells;
    this.columns = columns;
    this.sweptColumns = sweptColumns;
  }

  /** Streams a file's rows. */
  static void forEach(Path file, int sweptColumns, Consumer<Row> action) throws IOException {
    try (CSVParser parser = Csv.read(file)) {
      forEach(parser, sweptColumns, action);
    }
  }

  private static void forEach(CSVParser parser, int sweptColumns, Consumer<Row> action) {
    Map<String, Integer> columns = parser.getHeaderMap();
    for (CSVRecord cells : parser) {
      action.accept(new Row(cells, columns, sweptColumns));
    }
  }

  /**
   * Streams the first replication of the given points, from a file whose rows are one line each.
   * The other lines aren't parsed, since a large sweep has millions of them.
   */
  static void forFirstRuns(Path file, List<Outcome> points, Consumer<Row> action)
      throws IOException {
    NavigableSet<String> starts = new TreeSet<>();
    points.forEach(point -> starts.add(new Csv().texts(point.values()).number(1) + ","));
    StringBuilder kept = new StringBuilder();
    try (BufferedReader lines = Files.newBufferedReader(file)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String start = starts.floor(line);
        if (kept.isEmpty() || (start != null && line.startsWith(start))) {
          kept.append(line).append('\n');
        }
      }
    }
    try (CSVParser parser = Csv.read(kept.toString())) {
      forEach(parser, points.get(0).values().size(), action);
    }
  }

  /** The swept values, which name the row's point. */
  List<String> key() {
    List<String> key = new ArrayList<>(sweptColumns);
    for (int column = 0; column < sweptColumns; column++) {
      key.add(Csv.plain(cells.get(column)));
    }
    return key;
  }

  String text(String column) {
    Integer index = columns.get(column);
    return index == null ? "" : Csv.plain(cells.get(index));
  }

  /** NaN for an empty cell. */
  double number(String column) {
    return Csv.parse(text(column));
  }
}
