package org.partisim.experiments.text;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of text under a header, for a terminal or a Markdown page. */
public final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();

  /** A heading that starts with {@code >} marks a column that is aligned right. */
  public TextTable(List<String> headings) {
    rows.add(headings);
  }

  public void add(List<String> cells) {
    rows.add(cells);
  }

  private boolean alignsRight(int column) {
    return rows.get(0).get(column).startsWith(">");
  }

  private List<List<String>> cells() {
    List<List<String>> cells = new ArrayList<>(rows);
    cells.set(0, rows.get(0).stream().map(heading -> heading.replaceFirst("^>", "")).toList());
    return cells;
  }

  /** Columns lined up with spaces. */
  public List<String> lines() {
    return aligned(cells(), this::alignsRight);
  }

  /** Rows of equal length, lined up with spaces. */
  public static List<String> aligned(List<List<String>> rows, IntPredicate alignsRight) {
    List<StringBuilder> lines = Stream.generate(StringBuilder::new).limit(rows.size()).toList();
    for (int column = 0; !rows.isEmpty() && column < rows.get(0).size(); column++) {
      int width = 0;
      for (List<String> row : rows) {
        width = Math.max(width, row.get(column).length());
      }
      for (int row = 0; row < rows.size(); row++) {
        String cell = rows.get(row).get(column);
        lines
            .get(row)
            .append(
                alignsRight.test(column)
                    ? Strings.padStart(cell, width, ' ')
                    : Strings.padEnd(cell, width, ' '))
            .append("  ");
      }
    }
    return lines.stream().map(line -> line.toString().stripTrailing()).toList();
  }

  public List<String> markdown() {
    List<String> lines = new ArrayList<>();
    for (List<String> row : cells()) {
      lines.add(
          row.stream()
              .map(cell -> cell.replace("|", "\\|"))
              .collect(Collectors.joining(" | ", "| ", " |")));
    }
    lines.add(
        1,
        IntStream.range(0, rows.get(0).size())
            .mapToObj(column -> alignsRight(column) ? "--:" : "---")
            .collect(Collectors.joining("|", "|", "|")));
    return lines;
  }
}
