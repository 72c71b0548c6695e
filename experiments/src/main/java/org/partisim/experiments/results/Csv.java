package org.partisim.experiments.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.QuoteMode;

/** How cells and rows are spelt in result files, whatever the locale. */
public final class Csv {
  static final int SIGNIFICANT_DIGITS = 7;
  private static final int MOST_DECIMALS = 12;
  private static final String FORMULA_STARTS = "=+-@\t\r'";
  private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d+(\\.\\d+)?");
  private static final CSVFormat QUOTED =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();

  private final StringBuilder text = new StringBuilder();
  private boolean rowStarted;

  /** Opens a result file, to be read by column name. */
  public static CSVParser read(Path file) throws IOException {
    return CSVParser.parse(file, UTF_8, format());
  }

  /** The same for a file's text. */
  public static CSVParser read(String text) throws IOException {
    return CSVParser.parse(text, format());
  }

  private static CSVFormat format() {
    return CSVFormat.RFC4180.builder().setHeader().get();
  }

  /** The number in a cell, or NaN if it is empty. */
  public static double parse(String cell) {
    return cell.isEmpty() ? Double.NaN : Double.parseDouble(cell);
  }

  /** A text cell as it was before {@link #text} guarded it. */
  public static String plain(String cell) {
    return cell.startsWith("'") ? cell.substring(1) : cell;
  }

  /** Seven significant digits and every whole one, without an exponent; empty unless finite. */
  public static String format(double value) {
    return format(value, SIGNIFICANT_DIGITS);
  }

  static String format(double value, int digits) {
    if (!Double.isFinite(value)) {
      return "";
    }
    if (value == (double) (long) value) {
      return Long.toString((long) value);
    }
    int wholeDigits = (int) Math.floor(StrictMath.log10(Math.abs(value))) + 1;
    int decimals = Math.min(digits - wholeDigits, MOST_DECIMALS);
    BigDecimal rounded =
        decimals <= 0
            ? new BigDecimal(Math.rint(value))
            : BigDecimal.valueOf(Math.round(value * StrictMath.pow(10, decimals)), decimals);
    return rounded.stripTrailingZeros().toPlainString();
  }

  /** The value that a reader of the file will see. */
  public static double rounded(double value) {
    return parse(format(value));
  }

  public Csv number(double value) {
    return cell(format(value));
  }

  /**
   * Adds a cell that stays text in a spreadsheet. Semicolons and tabs are quoted as well as commas,
   * since some locales split on them.
   */
  public Csv text(String value) {
    boolean formula =
        !value.isEmpty()
            && FORMULA_STARTS.indexOf(value.charAt(0)) >= 0
            && !NEGATIVE_NUMBER.matcher(value).matches();
    String guarded = formula ? "'" + value : value;
    boolean splits = guarded.contains(";") || guarded.contains("\t");
    try {
      (splits ? QUOTED : CSVFormat.RFC4180).print(guarded, text, !rowStarted);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    rowStarted = true;
    return this;
  }

  public Csv texts(List<String> values) {
    values.forEach(this::text);
    return this;
  }

  private Csv cell(String spelt) {
    if (rowStarted) {
      text.append(',');
    }
    text.append(spelt);
    rowStarted = true;
    return this;
  }

  public Csv endRow() {
    text.append('\n');
    rowStarted = false;
    return this;
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
