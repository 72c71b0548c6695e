package org.partisim.experiments.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.partisim.experiments.text.TextTable;
import org.partisim.experiments.text.Words;

/** A table of text, for the terminal or the page. */
final class Listing {
  /** Wider columns have their heading wrapped. */
  private static final int HEADING_WIDTH = 10;

  private record Column(String heading, String unit, boolean numeric) {
    List<String> lines() {
      List<String> lines = new ArrayList<>(Words.wrap(heading, HEADING_WIDTH));
      if (!unit.isEmpty()) {
        lines.add(unit);
      }
      return lines;
    }
  }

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
    int[] filled = filledColumns();
    List<List<String>> headings =
        IntStream.of(filled).mapToObj(column -> columns.get(column).lines()).toList();
    List<List<String>> shown = new ArrayList<>();
    for (int left = headings.stream().mapToInt(List::size).max().orElse(0); left > 0; left--) {
      int fromEnd = left;
      shown.add(
          headings.stream()
              .map(lines -> lines.size() < fromEnd ? "" : lines.get(lines.size() - fromEnd))
              .toList());
    }
    rows.forEach(row -> shown.add(IntStream.of(filled).mapToObj(row::get).toList()));
    return TextTable.aligned(shown, column -> columns.get(filled[column]).numeric);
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
