package org.partisim.experiments.results;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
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

  private String cell(int row, int column) {
    return rows.get(row).get(column).substring(row == 0 && alignsRight(column) ? 1 : 0);
  }

  /** Columns lined up with spaces. */
  public List<String> lines() {
    int[] widths = new int[rows.get(0).size()];
    Arrays.setAll(
        widths,
        column ->
            IntStream.range(0, rows.size()).map(row -> cell(row, column).length()).max().orElse(0));
    return join(
            "  ",
            (text, column) ->
                alignsRight(column)
                    ? Strings.padStart(text, widths[column], ' ')
                    : Strings.padEnd(text, widths[column], ' '))
        .map(String::stripTrailing)
        .toList();
  }

  public List<String> markdown() {
    List<String> lines =
        new ArrayList<>(
            join(" | ", (text, column) -> text.replace("|", "\\|"))
                .map(line -> "| " + line + " |")
                .toList());
    lines.add(
        1,
        IntStream.range(0, rows.get(0).size())
            .mapToObj(column -> alignsRight(column) ? "--:" : "---")
            .collect(Collectors.joining("|", "|", "|")));
    return lines;
  }

  private Stream<String> join(String separator, BiFunction<String, Integer, String> shape) {
    return IntStream.range(0, rows.size())
        .mapToObj(
            row ->
                IntStream.range(0, rows.get(0).size())
                    .mapToObj(column -> shape.apply(cell(row, column), column))
                    .collect(Collectors.joining(separator)));
  }
}
