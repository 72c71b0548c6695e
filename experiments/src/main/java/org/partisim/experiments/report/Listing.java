package org.partisim.experiments.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table of text, for the terminal or the page. */
final class Listing {
  /** Wider columns have their heading wrapped. */
  private static final int HEADING_WIDTH = 10;

  private record Column(String heading, String unit, boolean numeric) {}

  private final List<Column> columns = new ArrayList<>();
  private final List<List<String>> rows = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  Listing textColumn(String heading) {
    columns.add(new Column(heading, "", false));
    return this;
  }

  Listing numberColumn(String heading, String unit) {
    columns.add(new Column(heading, unit, true));
    return this;
  }

  void row(List<String> cells) {
    rows.add(cells.stream().map(Words::printable).toList());
  }

  void note(String text) {
    notes.add(text);
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  List<String> notes() {
    return notes;
  }

  private int[] filledColumns() {
    return IntStream.range(0, columns.size())
        .filter(column -> rows.stream().anyMatch(row -> !row.get(column).isEmpty()))
        .toArray();
  }

  /** The heading and the rows, aligned, without the notes. */
  List<String> lines() {
    List<List<String>> cellsByColumn = new ArrayList<>();
    int[] filled = filledColumns();
    int height = 0;
    for (int column : filled) {
      List<String> cells = new ArrayList<>(Words.wrap(columns.get(column).heading, HEADING_WIDTH));
      if (!columns.get(column).unit.isEmpty()) {
        cells.add(columns.get(column).unit);
      }
      rows.forEach(row -> cells.add(row.get(column)));
      cellsByColumn.add(cells);
      height = Math.max(height, cells.size());
    }
    List<StringBuilder> lines = Stream.generate(StringBuilder::new).limit(height).toList();
    for (int i = 0; i < filled.length; i++) {
      List<String> cells = cellsByColumn.get(i);
      cells.addAll(0, Collections.nCopies(height - cells.size(), ""));
      int width = cells.stream().mapToInt(String::length).max().orElseThrow();
      for (int line = 0; line < height; line++) {
        String padding = " ".repeat(width - cells.get(line).length());
        lines
            .get(line)
            .append(
                columns.get(filled[i]).numeric
                    ? padding + cells.get(line)
                    : cells.get(line) + padding)
            .append("  ");
      }
    }
    return lines.stream().map(line -> line.toString().stripTrailing()).toList();
  }

  String html() {
    int[] filled = filledColumns();
    StringBuilder html = new StringBuilder("<div class=\"scroll\"><table><thead><tr>");
    for (int column : filled) {
      Column head = columns.get(column);
      html.append(head.numeric ? "<th class=\"n\">" : "<th>").append(Html.text(head.heading));
      html.append(head.unit.isEmpty() ? "" : Html.element("small", head.unit)).append("</th>");
    }
    html.append("</tr></thead><tbody>\n");
    for (List<String> row : rows) {
      html.append("<tr>");
      for (int column : filled) {
        html.append(columns.get(column).numeric ? "<td class=\"n\">" : "<td>")
            .append(Html.text(row.get(column)))
            .append("</td>");
      }
      html.append("</tr>\n");
    }
    html.append("</tbody></table></div>\n");
    return html + Html.note(String.join(" ", notes));
  }
}
