package org.partisim.experiments.scenario;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableSet;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Types;

/**
 * Reads a column's numbers. {@code 1,234} means one thing in London and another in Paris, so the
 * whole column decides which mark is decimal.
 */
final class NumberColumn {
  private static final Pattern FORM =
      Pattern.compile(
          "([-+]?(?:[\\d.,_'’]|\\h(?=\\d{3}))++(?:[eE][-+]?\\d+)?)\\h*(.*)", Pattern.DOTALL);
  private static final Pattern SPACERS = Pattern.compile("[_'’\\h]");
  private static final Pattern EITHER_WAY = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern WITH_POINT =
      Pattern.compile("[-+]?(\\d*|[1-9]\\d{0,2}(,\\d{2,3})*,\\d{3})(\\.\\d*)?([eE][-+]?\\d+)?");
  private static final ImmutableSet<String> GAPS =
      ImmutableSet.of(
          "", "-", "–", "—", "null", "nan", "na", "n/a", "#n/a", "none", "undefined", "no data");
  private static final int LONGEST = 100;

  private final boolean commaSeparated;
  private boolean decimalPoint;
  private boolean decimalComma;

  /** A number, NaN for a gap, and the text after it. */
  record Cell(double number, String unit) {}

  NumberColumn(List<String> cells, boolean commaSeparated) {
    this.commaSeparated = commaSeparated;
    for (String cell : cells) {
      Matcher parts = FORM.matcher(cell);
      if (cell.length() <= LONGEST && parts.matches()) {
        String digits = SPACERS.matcher(parts.group(1)).replaceAll("");
        boolean asPoint = WITH_POINT.matcher(digits).matches();
        boolean asComma = WITH_POINT.matcher(swapMarks(digits)).matches();
        decimalPoint |= asPoint && !asComma;
        decimalComma |= asComma && !asPoint;
      }
    }
  }

  private static String swapMarks(String digits) {
    return digits.replace(',', ';').replace('.', ',').replace(';', '.');
  }

  static boolean isGap(String cell) {
    return GAPS.contains(cell.toLowerCase(Locale.ROOT));
  }

  /** Reads one of the column's cells, or throws an IllegalArgumentException that says why not. */
  Cell read(String cell) {
    if (isGap(cell)) {
      return new Cell(Double.NaN, "");
    }
    Matcher parts = FORM.matcher(cell);
    checkArgument(
        cell.length() <= LONGEST && parts.matches(),
        "expected a number, found %s",
        Field.quote(cell));
    String digits = SPACERS.matcher(parts.group(1)).replaceAll("");
    // Where commas separate cells, the point is decimal unless the column shows otherwise.
    boolean settled =
        decimalPoint != decimalComma || (commaSeparated && !decimalComma && digits.contains("."));
    checkArgument(
        settled || !EITHER_WAY.matcher(digits).matches(),
        "%s could be a fraction or thousands; save the numbers without thousands separators, and with more or fewer than three decimals",
        Field.quote(cell));
    checkArgument(
        !(decimalPoint && decimalComma && digits.contains(",")),
        "the column has both decimal points and decimal commas, as in %s",
        Field.quote(cell));
    String pointed = decimalComma && !decimalPoint ? swapMarks(digits) : digits;
    Optional<BigDecimal> number = Types.decimal(pointed.replace(",", ""));
    checkArgument(
        WITH_POINT.matcher(pointed).matches() && number.isPresent(),
        "expected a number, found %s",
        Field.quote(cell));
    return new Cell(number.orElseThrow().doubleValue(), parts.group(2));
  }
}
