package org.partisim.model.profile;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A row of a table of machines or volumes, with the row that names the source of each of its cells.
 * A row is split only when it is used, because every command loads the table and most need three
 * machines of it.
 */
record SourcedRow(String header, String sourceLine, String line) {
  private static final Splitter CELLS = Splitter.on(' ').omitEmptyStrings();

  /** The rows of a data file, in order, by their names in lower case. */
  static Map<String, SourcedRow> table(String file) {
    List<String> lines = DataFile.lines(file);
    Map<String, SourcedRow> rows = new LinkedHashMap<>();
    String sources = "";
    for (String line : lines.subList(1, lines.size())) {
      if (line.startsWith("source ")) {
        sources = line;
      } else {
        SourcedRow row = new SourcedRow(lines.get(0), sources, line);
        rows.put(row.name().toLowerCase(Locale.ROOT), row);
      }
    }
    return rows;
  }

  String name() {
    return line.substring(0, line.indexOf(' '));
  }

  /** By column, without those that hold a dash or that the row ends before. */
  Map<String, String> cells() {
    return byColumn(line);
  }

  /** The names of the sources, by column. */
  Map<String, String> sources() {
    return byColumn(sourceLine);
  }

  String cell(String column) {
    return requireNonNull(cells().get(column), column);
  }

  private Map<String, String> byColumn(String row) {
    List<String> columns = CELLS.splitToList(header);
    List<String> values = CELLS.splitToList(row);
    Map<String, String> cells = new LinkedHashMap<>();
    for (int i = 0; i < values.size(); i++) {
      if (!values.get(i).equals("-")) {
        cells.put(columns.get(i), values.get(i));
      }
    }
    return cells;
  }
}
