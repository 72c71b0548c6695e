package org.partisim.experiments.text;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.partisim.model.result.Unit;

/** A table with a title and notes, for the terminal, Markdown or a page. Empty columns drop out. */
public final class Listing {
  /** Wider columns have their heading wrapped. */
  private static final int HEADING_WIDTH = 10;

  /** A last column of text wraps in the terminal, where it gets at least this much room. */
  private static final int LEAST_TEXT_WIDTH = 40;

  /**
   * The head of a column.
   *
   * @param unit shown under the name; may be empty
   * @param valueUnit that of its cells' values, which a cell's own words may have changed
   */
  public record Heading(String name, String unit, String valueUnit, boolean numeric) {
    private List<String> lines() {
      List<String> lines = new ArrayList<>(Words.wrap(name, HEADING_WIDTH));
      if (!unit.isEmpty()) {
        lines.add(unit);
      }
      return lines;
    }

    /** The name with a unit in brackets, if there is one. */
    public String with(String symbol) {
      return symbol.isEmpty() ? name : name + " (" + symbol + ")";
    }
  }

  /**
   * One cell.
   *
   * @param value by which a page sorts and downloads it; NaN for plain text
   */
  public record Cell(String text, double value) {
    public Cell {
      text = Words.printable(text);
    }

    public static Cell of(String text) {
      return new Cell(text, Double.NaN);
    }

    /** A value with a unit that suits its size; empty for NaN. */
    public static Cell of(Unit unit, double value) {
      return new Cell(
          Double.isNaN(value) ? "" : Amounts.phrase(unit, value),
          unit == Unit.SHARE ? 100 * value : value);
    }
  }

  private final String title;
  private final List<Heading> headings = new ArrayList<>();
  private final List<List<Cell>> rows = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** The title may be empty. */
  public Listing(String title) {
    this.title = title;
  }

  public Listing textColumn(String name) {
    headings.add(new Heading(name, "", "", false));
    return this;
  }

  /** A column of bare numbers under their unit. */
  public Listing numberColumn(String name, String unit) {
    headings.add(new Heading(name, unit, unit, true));
    return this;
  }

  /** A column whose cells each say their unit. */
  public Listing amountColumn(String name, Unit unit) {
    headings.add(new Heading(name, "", unit.symbol(), true));
    return this;
  }

  public void row(List<Cell> cells) {
    rows.add(List.copyOf(cells));
  }

  public void row(String... texts) {
    row(Stream.of(texts).map(Cell::of).toList());
  }

  public void note(String text) {
    notes.add(text);
  }

  public boolean isEmpty() {
    return rows.isEmpty();
  }

  public String title() {
    return title;
  }

  public String notes() {
    return String.join(" ", notes);
  }

  private int[] filled() {
    return IntStream.range(0, headings.size())
        .filter(column -> rows.stream().anyMatch(row -> !row.get(column).text.isEmpty()))
        .toArray();
  }

  public List<Heading> headings() {
    return IntStream.of(filled()).mapToObj(headings::get).toList();
  }

  public List<List<Cell>> rows() {
    int[] filled = filled();
    return rows.stream().map(row -> IntStream.of(filled).mapToObj(row::get).toList()).toList();
  }

  /** Lined up with spaces. */
  List<String> lines() {
    List<Heading> shown = headings();
    List<List<String>> heads = shown.stream().map(Heading::lines).toList();
    List<List<String>> texts = new ArrayList<>();
    for (int left = heads.stream().mapToInt(List::size).max().orElse(0); left > 0; left--) {
      int fromEnd = left;
      texts.add(
          heads.stream()
              .map(lines -> lines.size() < fromEnd ? "" : lines.get(lines.size() - fromEnd))
              .toList());
    }
    rows().forEach(row -> texts.add(Lists.transform(row, Cell::text)));
    List<String> lines = new ArrayList<>(Words.paragraph("", title.isEmpty() ? "" : title + ":"));
    lines.addAll(TextTable.aligned(wrapLast(texts), column -> shown.get(column).numeric));
    lines.addAll(Words.paragraph("", notes()));
    return lines;
  }

  private static List<List<String>> wrapLast(List<List<String>> rows) {
    int last = rows.get(0).size() - 1;
    int used = 0;
    for (int column = 0; column < last; column++) {
      int at = column;
      used += 2 + rows.stream().mapToInt(row -> row.get(at).length()).max().orElse(0);
    }
    List<List<String>> wrapped = new ArrayList<>();
    for (List<String> row : rows) {
      List<String> start = row.subList(0, last);
      List<String> parts =
          Words.wrap(row.get(last), Math.max(LEAST_TEXT_WIDTH, Words.WIDTH - used));
      for (String part : parts.isEmpty() ? List.of("") : parts) {
        wrapped.add(Stream.concat(start.stream(), Stream.of(part)).toList());
        start = Collections.nCopies(last, "");
      }
    }
    return wrapped;
  }

  List<String> markdown() {
    TextTable table =
        new TextTable(
            Lists.transform(
                headings(),
                head -> (head.numeric ? ">" : "") + Words.markdown(head.with(head.unit))));
    rows().forEach(row -> table.add(Lists.transform(row, cell -> Words.markdown(cell.text))));
    List<String> lines = new ArrayList<>();
    if (!title.isEmpty()) {
      lines.addAll(List.of("**" + Words.markdown(title) + "**", ""));
    }
    lines.addAll(table.markdown());
    if (!notes.isEmpty()) {
      lines.addAll(List.of("", Words.markdown(notes())));
    }
    return lines;
  }
}
