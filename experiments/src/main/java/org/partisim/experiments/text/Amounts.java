package org.partisim.experiments.text;

import static org.partisim.core.Time.MILLISECOND;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.partisim.model.result.Unit;

/** Values with a unit that suits their size, for a sentence. */
public final class Amounts {
  private Amounts() {}

  public static String phrase(Unit unit, double value) {
    return switch (unit) {
      case MILLISECONDS -> Numbers.duration(value);
      case SECONDS -> value == 0 ? "0 s" : Numbers.duration(value * 1000);
      case PARTITION_SECONDS -> Numbers.rounded(value) + " partition-seconds";
      case HOURS -> Numbers.duration(value * 3_600_000);
      case SHARE -> Numbers.percent(value);
      case DOLLARS -> dollars(value);
      case COUNT -> Numbers.whole(value);
      case RECORDS -> Numbers.rounded(value) + (value == 1 ? " record" : " records");
      case BYTES -> bytes(value);
      case MEGABYTES -> bytes(value * 1e6);
      case GIGABYTES -> bytes(value * 1e9);
      case MEGABYTES_PER_SECOND -> bytes(value * 1e6) + "/s";
      default -> Numbers.rounded(value) + " " + unit.symbol();
    };
  }

  /** With every digit, for a limit that a user stated or a figure that lies close to one. */
  public static String exact(Unit unit, double value) {
    if (BigDecimal.valueOf(value).stripTrailingZeros().precision()
        <= (unit == Unit.SHARE ? 2 : 3)) {
      return phrase(unit, value);
    }
    return switch (unit) {
      case SHARE -> Numbers.digits(100 * value, 5) + "%";
      case DOLLARS -> "$" + Numbers.digits(value, 7);
      default -> (Numbers.digits(value, 6) + " " + unit.symbol()).strip();
    };
  }

  public static String dollars(double value) {
    return "$"
        + (value >= 10 || value == 0
            ? Numbers.whole(Math.rint(value))
            : String.format(Locale.ROOT, "%.2f", value));
  }

  /** In powers of 1,000: "512 bytes", "16.4 TB". */
  public static String bytes(double bytes) {
    List<String> units = List.of("bytes", "kB", "MB", "GB", "TB", "PB");
    int power = 0;
    double size = bytes;
    for (; size >= 999.5 && power < units.size() - 1; power++) {
      size /= 1000;
    }
    return Numbers.rounded(size) + " " + units.get(power);
  }

  public static String time(long nanos) {
    return Numbers.duration((double) nanos / MILLISECOND);
  }
}
