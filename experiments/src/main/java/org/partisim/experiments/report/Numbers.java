package org.partisim.experiments.report;

import java.math.BigDecimal;
import java.math.MathContext;
import org.partisim.experiments.results.Csv;

/** Writes numbers for people, the same in every locale. */
final class Numbers {
  private static final MathContext THREE_DIGITS = new MathContext(3);

  private Numbers() {}

  /** Three significant digits: 0.0123, 12.3, 12,300. */
  static String rounded(double value) {
    return Double.isFinite(value)
        ? grouped(BigDecimal.valueOf(value).round(THREE_DIGITS))
        : String.valueOf(value);
  }

  /** Two significant digits. */
  static String rough(double value) {
    return grouped(BigDecimal.valueOf(value).round(new MathContext(2)));
  }

  /** As {@link #rounded}, but keeps every digit before the point: 12,345. */
  static String whole(double value) {
    return Double.isFinite(value) ? Csv.brief(value) : String.valueOf(value);
  }

  /** "1 broker", "3 brokers". */
  static String count(long count, String noun) {
    return whole((double) count) + " " + noun + (count == 1 ? "" : "s");
  }

  static String duration(double millis) {
    if (millis < 1000) {
      return rounded(millis) + " ms";
    }
    if (millis < 300_000) {
      return rounded(millis / 1000) + " s";
    }
    return millis < 7_200_000
        ? rounded(millis / 60_000) + " min"
        : rounded(millis / 3_600_000) + " h";
  }

  private static String grouped(BigDecimal value) {
    StringBuilder text = new StringBuilder(value.stripTrailingZeros().toPlainString());
    int point = text.indexOf(".");
    int firstDigit = value.signum() < 0 ? 1 : 0;
    for (int at = (point < 0 ? text.length() : point) - 3; at > firstDigit; at -= 3) {
      text.insert(at, ',');
    }
    return text.toString();
  }
}
