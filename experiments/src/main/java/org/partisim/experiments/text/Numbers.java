package org.partisim.experiments.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Writes numbers for people, the same in every locale. */
public final class Numbers {
  private Numbers() {}

  /** A finite value, rounded to so many significant digits. */
  public static double significant(double value, int digits) {
    return decimal(value, digits).doubleValue();
  }

  /** The same as text that a file can hold: 12300, without commas or an exponent. */
  public static String plain(double value, int digits) {
    return decimal(value, digits).toPlainString();
  }

  private static BigDecimal decimal(double value, int digits) {
    return BigDecimal.valueOf(value).round(new MathContext(digits)).stripTrailingZeros();
  }

  /** Three significant digits: 0.0123, 12.3, 12,300. */
  public static String rounded(double value) {
    return Double.isFinite(value) ? grouped(decimal(value, 3)) : String.valueOf(value);
  }

  /** So many significant digits, grouped. */
  static String digits(double value, int digits) {
    return grouped(decimal(value, digits));
  }

  /** Two significant digits. */
  public static String rough(double value) {
    return grouped(decimal(value, 2));
  }

  /** As {@link #rounded}, but keeps every digit before the point: 12,345. */
  public static String whole(double value) {
    return Double.isFinite(value) && Math.abs(value) >= 100
        ? grouped(BigDecimal.valueOf(value).setScale(0, RoundingMode.HALF_UP))
        : rounded(value);
  }

  /** A share as "0.4%" or "38%". */
  public static String percent(double share) {
    return (Math.abs(share) < 0.1
            ? rough(100 * share)
            : grouped(BigDecimal.valueOf(Math.round(100 * share))))
        + "%";
  }

  /** "1 broker", "3 brokers". */
  public static String count(long count, String noun) {
    return whole((double) count) + " " + noun + (count == 1 ? "" : "s");
  }

  public static String duration(double millis) {
    if (millis < 1000) {
      return rounded(millis) + " ms";
    }
    if (millis < 300_000) {
      return rounded(millis / 1000) + " s";
    }
    if (millis < 7_200_000) {
      return rounded(millis / 60_000) + " min";
    }
    double hours = millis / 3_600_000;
    return hours < 72 ? rounded(hours) + " h" : rounded(hours / 24) + " days";
  }

  private static String grouped(BigDecimal value) {
    StringBuilder text = new StringBuilder(value.toPlainString());
    int point = text.indexOf(".");
    int firstDigit = value.signum() < 0 ? 1 : 0;
    for (int at = (point < 0 ? text.length() : point) - 3; at > firstDigit; at -= 3) {
      text.insert(at, ',');
    }
    return text.toString();
  }
}
