package org.partisim.model.profile;

import com.google.common.collect.ImmutableMap;
import java.math.BigDecimal;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kinds of number with a unit, read and written as people spell them. */
public enum Quantity {
  NUMBER("a number", "", 1),
  /** In nanoseconds. */
  TIME(
      "a time such as 200us, 5ms, 30s, 10min, 2h or 7d",
      "d",
      864e11,
      "h",
      36e11,
      "min",
      6e10,
      "s",
      1e9,
      "ms",
      1e6,
      "us",
      1e3,
      "ns",
      1),
  BYTES(
      "a size such as 100B, 16KiB or 50MB",
      "TB",
      1e12,
      "TiB",
      0x1p40,
      "GB",
      1e9,
      "GiB",
      0x1p30,
      "MB",
      1e6,
      "MiB",
      0x1p20,
      "KB",
      1e3,
      "KiB",
      0x1p10,
      "B",
      1),
  /** In bytes per second. */
  BYTE_RATE(
      "a rate such as 50MB/s or 10Gbit/s",
      "GB/s",
      1e9,
      "GiB/s",
      0x1p30,
      "MB/s",
      1e6,
      "MiB/s",
      0x1p20,
      "KB/s",
      1e3,
      "KiB/s",
      0x1p10,
      "B/s",
      1,
      "Gbit/s",
      125e6,
      "Mbit/s",
      125e3,
      "Kbit/s",
      125,
      "Gbps",
      125e6,
      "Mbps",
      125e3),
  /** In records per second. */
  RECORD_RATE("a rate such as 2000/s", "/s", 1, "/min", 1 / 60.0, "/h", 1 / 3600.0);

  private static final Pattern FORM =
      Pattern.compile("(\\d[\\d_]*(?:\\.\\d*)?(?:[eE][-+]?\\d+)?|\\.\\d+)\\s*(.*)");

  private final String expected;
  private final ImmutableMap<String, Double> units;

  Quantity(String expected, Object... namesAndSizes) {
    this.expected = expected;
    ImmutableMap.Builder<String, Double> sizes = ImmutableMap.builder();
    for (int i = 0; i < namesAndSizes.length; i += 2) {
      sizes.put((String) namesAndSizes[i], ((Number) namesAndSizes[i + 1]).doubleValue());
    }
    this.units = sizes.buildOrThrow();
  }

  /** What such a value looks like, for error messages. */
  public String expected() {
    return expected;
  }

  /**
   * Reads a value in any letter case, with or without a space before the unit.
   *
   * @throws IllegalArgumentException saying what was expected
   */
  public double parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (parts.matches()) {
      double number = Double.parseDouble(parts.group(1).replace("_", ""));
      String unit = parts.group(2).replace(" ", "");
      for (Map.Entry<String, Double> known : units.entrySet()) {
        if (known.getKey().equalsIgnoreCase(unit) || (number == 0 && unit.isEmpty())) {
          return number * known.getValue();
        }
      }
    }
    throw new IllegalArgumentException("expected " + expected + ", found '" + text + "'");
  }

  /** Writes a value in the largest unit that {@link #parse} reads back exactly. */
  public String format(double value) {
    String exact = "";
    for (Map.Entry<String, Double> unit : units.entrySet()) {
      BigDecimal scaled = BigDecimal.valueOf(value / unit.getValue()).stripTrailingZeros();
      String text = scaled.toPlainString() + unit.getKey();
      if (value >= unit.getValue() && scaled.scale() <= 3 && parse(text) == value) {
        return text;
      }
      if (unit.getValue() == 1) {
        exact = text;
      }
    }
    return exact;
  }
}
