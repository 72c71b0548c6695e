package org.partisim.experiments.scenario;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.partisim.experiments.scenario.tree.Field;

/**
 * A CSV file as people save it: with commas, semicolons, tabs or bars, a title above the header,
 * comments, empty rows and columns, and numbers with decimal commas or grouped digits.
 */
public final class Table {
  private static final ImmutableList<Character> SEPARATORS = ImmutableList.of('\t', ';', '|', ',');
  private static final int SAMPLE_ROWS = 200;
  private static final Pattern HAS_DIGIT_FIRST = Pattern.compile("[-+]?[.,]?\\d.*", Pattern.DOTALL);

  private static final Pattern UNIT =
      Pattern.compile(
          "(?i)|-|%|[(\\[].*[)\\]]|\\w*/\\w{1,3}|[mun]?s|sec|min|h|[kmg]i?b|bytes|cores|utc|epoch|units?");

  private final Path file;
  private final char separator;
  private final String title;
  private final List<String> header;
  private final List<Row> rows;
  private final Map<Integer, NumberColumn> numberColumns = new HashMap<>();

  /** A row's line in the file, from 1, and its cells, stripped. */
  public record Row(int line, List<String> cells) {
    /** The cell in a column; empty if the row is too short or the column is -1. */
    public String cell(int column) {
      return column >= 0 && column < cells.size() ? cells.get(column) : "";
    }

    /** A first cell such as #N/A or #time starts no comment, unless it stands alone. */
    private boolean isComment() {
      return cell(0).startsWith("# ") || (filled() == 1 && cell(0).matches("(#|```).*"));
    }

    private int filled() {
      return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    boolean startsWithNumber(int column) {
      return HAS_DIGIT_FIRST.matcher(cell(column)).matches();
    }

    private boolean hasNumber() {
      return IntStream.range(0, cells.size()).anyMatch(this::startsWithNumber);
    }
  }

  private Table(Path file, char separator, String title, List<String> header, List<Row> rows) {
    this.file = file;
    this.separator = separator;
    this.title = title;
    this.header = header;
    this.rows = rows;
  }

  /**
   * Reads a table.
   *
   * @throws BadInputException if the file can't be read or has no rows
   */
  public static Table read(Path file) {
    return of(file, TextFile.read(file));
  }

  /** The same, from the text of a file that has been read. */
  public static Table of(Path file, String text) {
    // Titles and the header don't count, so the exact check comes once they are known.
    checkSize(file, text.lines().filter(line -> !line.isBlank()).count() - SAMPLE_ROWS);
    char separator = separator(text);
    List<Row> all;
    try {
      all = parse(text, separator, Integer.MAX_VALUE);
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException(
          file + ": not valid CSV: " + Throwables.getRootCause(e).getMessage(), e);
    }
    Row comment = all.isEmpty() || !all.get(0).isComment() ? null : all.get(0);
    all.removeIf(Row::isComment);
    mergeUnitsRow(all);
    int first = firstDataRow(all);
    if (first == all.size()) {
      throw new BadInputException(file + ": expected rows with numbers, found none");
    }

    // Some tools write their header as a comment.
    Row above = first > 0 ? all.get(first - 1) : comment;
    List<String> header =
        above != null && above.filled() >= Math.min(2, all.get(first).filled())
            ? above.cells
            : List.of();
    // Exports that were joined end to end repeat their header.
    List<Row> rows =
        all.subList(first, all.size()).stream().filter(row -> !row.cells.equals(header)).toList();
    for (Row row : header.isEmpty() ? List.<Row>of() : rows) {
      if (IntStream.range(header.size(), row.cells.size()).anyMatch(row::startsWithNumber)) {
        throw new BadInputException(
            "%s:%d: has more cells than the header; if a number contains a comma, quote it"
                .formatted(file, row.line));
      }
    }
    checkSize(file, rows.size());
    String title =
        all.subList(0, Math.max(0, first - 1)).stream()
            .flatMap(row -> row.cells.stream())
            .collect(Collectors.joining(" "));
    return new Table(file, separator, title, header, rows);
  }

  private static void checkSize(Path file, long rows) {
    if (rows > Limits.TABLE_ROWS) {
      throw new BadInputException(file + ": more than the limit of " + Limits.TABLE_ROWS + " rows");
    }
  }

  private static List<Row> parse(String text, char separator, int mostRows) throws IOException {
    CSVFormat format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(separator)
            .setIgnoreSurroundingSpaces(separator != '\t')
            .setIgnoreEmptyLines(false)
            .setTrailingData(true)
            .get();
    List<Row> rows = new ArrayList<>();
    try (CSVParser parser = format.parse(new StringReader(text))) {
      int line = 1;
      for (CSVRecord record : parser) {
        Row row = new Row(line, record.stream().map(CharMatcher.whitespace()::trimFrom).toList());
        line = (int) parser.getCurrentLineNumber() + 1;
        if (row.filled() > 0) {
          rows.add(row);
        }
        if (rows.size() >= mostRows) {
          break;
        }
      }
    }
    return rows;
  }

  /** The separator that splits the most rows alike. A comma loses ties, for it may be decimal. */
  private static char separator(String text) {
    char best = ',';
    int bestScore = 0;
    for (char candidate : SEPARATORS) {
      int score;
      try {
        List<Row> sample =
            text.indexOf(candidate) < 0 ? List.of() : parse(text, candidate, SAMPLE_ROWS);
        score = (int) sample.stream().filter(row -> row.filled() > 1 && row.hasNumber()).count();
      } catch (IOException | UncheckedIOException e) {
        // Quotes that make no sense with this separator rule it out.
        score = 0;
      }
      if (score > bestScore * 1.5) {
        best = candidate;
        bestScore = score;
      }
    }
    return best;
  }

  /** Moves a row of units below the header into its names, as in {@code rate (MB/s)}. */
  private static void mergeUnitsRow(List<Row> rows) {
    for (int i = 1; i < Math.min(rows.size() - 1, SAMPLE_ROWS); i++) {
      Row names = rows.get(i - 1);
      Row units = rows.get(i);
      if (names.filled() > 1
          && !names.hasNumber()
          && rows.get(i + 1).hasNumber()
          && units.cells.stream().allMatch(cell -> UNIT.matcher(cell).matches())) {
        List<String> merged =
            IntStream.range(0, names.cells.size())
                .mapToObj(
                    column ->
                        (names.cell(column) + " (" + units.cell(column) + ")").replace(" ()", ""))
                .toList();
        rows.set(i - 1, new Row(names.line, merged));
        rows.remove(i);
        return;
      }
    }
  }

  /** Where the data starts: after the last row of names near the top, or at the first numbers. */
  private static int firstDataRow(List<Row> rows) {
    List<Row> top = rows.subList(0, Math.min(rows.size(), SAMPLE_ROWS));
    int width = top.stream().filter(Row::hasNumber).mapToInt(Row::filled).max().orElse(0);
    int firstFull = 0;
    while (firstFull < top.size()
        && !(top.get(firstFull).hasNumber() && top.get(firstFull).filled() >= Math.min(width, 2))) {
      firstFull++;
    }
    // The header is the first row of names that is as wide as the data below it.
    for (int i = 0; i < Math.min(top.size() - 1, firstFull + 4); i++) {
      Row next = top.get(i + 1);
      if (!top.get(i).hasNumber()
          && next.hasNumber()
          && top.get(i).filled() >= Math.max(Math.min(width, 2), next.filled() - 1)) {
        return i + 1;
      }
    }
    if (firstFull == top.size()) {
      return rows.size();
    }
    // Series may be named by numbers, as brokers are; the first column's name then gives it away.
    boolean isHeader =
        firstFull + 1 < top.size()
            && !top.get(firstFull).startsWithNumber(0)
            && top.get(firstFull + 1).startsWithNumber(0);
    return isHeader ? firstFull + 1 : firstFull;
  }

  /** The text of the rows above the header. */
  String title() {
    return title;
  }

  /** The column names; empty if the file has no header. */
  public List<String> header() {
    return header;
  }

  /** The rows below the header that aren't empty. There is at least one. */
  public List<Row> rows() {
    return rows;
  }

  /** The first column with one of these names, ignoring case and punctuation; -1 without one. */
  public int column(String... names) {
    for (String name : names) {
      for (int i = 0; i < header.size(); i++) {
        if (fold(header.get(i)).equals(fold(name)) || fold(name(i)).equals(fold(name))) {
          return i;
        }
      }
    }
    return -1;
  }

  /** A column's name, without any unit in brackets after it. */
  public String name(int column) {
    return header.get(column).replaceFirst("\\s*[(\\[].*", "");
  }

  /** The unit in brackets after a column's name, or in a row below it; empty without one. */
  public String unit(int column) {
    String unit =
        CharMatcher.anyOf("()[] ").trimFrom(header.get(column).substring(name(column).length()));
    return unit.equals("-") ? "" : unit;
  }

  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }

  /**
   * The number in a cell; NaN if the cell is empty or marks a gap, as {@code null} does.
   *
   * @param unitSize the worth of the cell's unit, or else the column's, if that is one that fits
   * @throws BadInputException naming the line, if it is no number or could be two
   */
  public double number(Row row, int column, Function<String, Optional<Double>> unitSize) {
    NumberColumn.Cell cell = amount(row, column);
    String unit = cell.unit().isEmpty() ? unit(column) : cell.unit();
    return unit.isEmpty()
        ? cell.number()
        : cell.number()
            * unitSize
                .apply(unit)
                .orElseThrow(() -> problem(row, column, "can't be in " + Field.quote(unit)));
  }

  /** The number that a cell starts with, and the unit after it. */
  NumberColumn.Cell amount(Row row, int column) {
    NumberColumn numbers =
        numberColumns.computeIfAbsent(
            column,
            c -> new NumberColumn(Lists.transform(rows, each -> each.cell(c)), separator == ','));
    try {
      return numbers.read(row.cell(column));
    } catch (IllegalArgumentException e) {
      throw problem(row, column, String.valueOf(e.getMessage()));
    }
  }

  /** A problem with one cell, named by file, line and column. */
  public BadInputException problem(Row row, int column, String message) {
    return new BadInputException(
        "%s:%d: %s: %s".formatted(file, row.line, columnName(column), message));
  }

  /** A problem with the whole table. */
  public BadInputException problem(String message) {
    return new BadInputException(file + ": " + message);
  }

  String columnName(int column) {
    return column >= 0 && column < header.size() && !header.get(column).isEmpty()
        ? header.get(column)
        : "column " + (column + 1);
  }
}
