package org.partisim.model.profile;

import com.google.common.collect.ImmutableMap;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kinds of number with a unit, read and written as people spell them. */
public enum Quantity {
  NUMBER("a number", ImmutableMap.of("", 1.0)),
  /** In nanoseconds. */
  TIME(
      "a time such as 200us, 5ms, 30s, 10min, 2h or 7d",
      ImmutableMap.of(
          "d", 864e11, "h", 36e11, "min", 6e10, "s", 1e9, "ms", 1e6, "us", 1e3, "ns", 1.0)),
  BYTES("a size such as 100B, 16KiB or 50MB", sizes("").buildOrThrow()),
  /** In bytes per second. */
  BYTE_RATE(
      "a rate such as 50MB/s or 10Gbit/s",
      sizes("/s").put("Gbit/s", 125e6).put("Mbit/s", 125e3).put("Kbit/s", 125.0).buildOrThrow()),
  /** In records per second. */
  RECORD_RATE(
      "a rate such as 2000/s", ImmutableMap.of("/s", 1.0, "/min", 1 / 60.0, "/h", 1 / 3600.0));

  private static final Pattern FORM =
      Pattern.compile(
          "\\+?(\\d[\\d_]*+(?:\\.[\\d_]*+)?(?:[eE][-+]?\\d++)?|\\.\\d++)[\\s\\h]*+(.*)",
          Pattern.DOTALL);

  /** Units that people write for bits and for bytes alike. */
  private static final Pattern BITS_OR_BYTES = Pattern.compile("[kKMG](b/(?i:s|sec)|BPS)");

  /** Other spellings of units and their parts, in lower case. */
  private static final ImmutableMap<String, String> SPELLINGS =
      spellings(
          "us µs μs usec",
          "ms msec millis",
          "s sec secs second seconds",
          "min mins minute minutes",
          "h hr hrs hour hours",
          "d day days",
          "B byte bytes",
          "KiB ki",
          "MiB mi",
          "GiB gi",
          "TiB ti",
          "Kbit/s kbps",
          "Mbit/s mbps",
          "Gbit/s gbps",
          " msg msgs message messages rec record records");

  private final String expected;

  /** From the largest down to the base unit; any after that are read but not written. */
  private final ImmutableMap<String, Double> units;

  Quantity(String expected, ImmutableMap<String, Double> units) {
    this.expected = expected;
    this.units = units;
  }

  private static ImmutableMap.Builder<String, Double> sizes(String suffix) {
    return ImmutableMap.<String, Double>builder()
        .put("TB" + suffix, 1e12)
        .put("TiB" + suffix, 0x1p40)
        .put("GB" + suffix, 1e9)
        .put("GiB" + suffix, 0x1p30)
        .put("MB" + suffix, 1e6)
        .put("MiB" + suffix, 0x1p20)
        .put("KB" + suffix, 1e3)
        .put("KiB" + suffix, 0x1p10)
        .put("B" + suffix, 1.0);
  }

  private static ImmutableMap<String, String> spellings(String... groups) {
    ImmutableMap.Builder<String, String> units = ImmutableMap.builder();
    for (String group : groups) {
      String[] words = group.split(" ", -1);
      for (int i = 1; i < words.length; i++) {
        units.put(words[i], words[0]);
      }
    }
    return units.buildOrThrow();
  }

  /** What such a value looks like, for error messages. */
  public String expected() {
    return expected;
  }

  /** Whatever follows the number that a text starts with, if it starts with one. */
  public static Optional<String> unitOf(String text) {
    Matcher parts = FORM.matcher(text.strip());
    return parts.matches() ? Optional.of(parts.group(2)) : Optional.empty();
  }

  /** Why a text is refused although it has a known unit, if that unit has two meanings. */
  public static Optional<String> ambiguity(String text) {
    return unitOf(text)
        .filter(BITS_OR_BYTES.asMatchPredicate())
        .map(
            unit ->
                "%s could be bits or bytes; write %2$sbit/s or %2$sB/s"
                    .formatted(unit, unit.charAt(0)));
  }

  /**
   * The value in a text, if it is of this kind. A space before the unit doesn't matter, nor does
   * letter case, except that MBps is bytes and Mbps bits. Only 0 needs no unit.
   */
  public OptionalDouble tryParse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      return OptionalDouble.empty();
    }
    double number = Double.parseDouble(parts.group(1).replace("_", ""));
    String typed = parts.group(2);
    if (typed.isEmpty()) {
      return this == NUMBER || number == 0 ? OptionalDouble.of(number) : OptionalDouble.empty();
    }
    if (this == NUMBER || BITS_OR_BYTES.matcher(typed).matches()) {
      return OptionalDouble.empty();
    }
    StringJoiner words = new StringJoiner("/");
    for (String word : typed.replace(" ", "").replace("Bps", "B/s").split("/", -1)) {
      words.add(SPELLINGS.getOrDefault(word.toLowerCase(Locale.ROOT), word));
    }
    String unit = words.toString();
    for (Map.Entry<String, Double> known : units.entrySet()) {
      if (known.getKey().equalsIgnoreCase(unit)) {
        return OptionalDouble.of(number * known.getValue());
      }
    }
    return OptionalDouble.empty();
  }

  /**
   * As {@link #tryParse}, for a text that has to be of this kind.
   *
   * @throws IllegalArgumentException saying what is wrong
   */
  public double parse(String text) {
    return tryParse(text)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    ambiguity(text).orElse("expected " + expected + ", found '" + text + "'")));
  }

  /**
   * Writes a value that {@link #parse} reads back exactly, in the unit that needs fewest digits.
   */
  public String format(double value) {
    String best = "";
    int fewest = Integer.MAX_VALUE;
    for (Map.Entry<String, Double> unit : units.entrySet()) {
      double size = unit.getValue();
      if (value >= size || size == 1) {
        BigDecimal scaled = BigDecimal.valueOf(value / size).stripTrailingZeros();
        int digits = scaled.precision() - Math.min(scaled.scale(), 0);
        boolean exact = size == 1 || (scaled.scale() <= 3 && scaled.doubleValue() * size == value);
        if (exact && digits < fewest) {
          best = scaled.toPlainString() + unit.getKey();
          fewest = digits;
        }
      }
      if (size == 1) {
        break;
      }
    }
    return best;
  }
}
