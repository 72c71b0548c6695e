package org.partisim.model.autoscale;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static org.partisim.core.Time.NEVER;
import static org.partisim.core.Time.SECOND;

import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.partisim.model.profile.Quantity;

/** A policy's options as a scenario states them, checked and with the defaults filled in. */
public final class Options {
  private final Map<String, String> texts = new TreeMap<>();
  private final Map<String, Double> numbers = new TreeMap<>();

  Options(String policy, List<Option> known, Map<String, String> stated) {
    for (Option option : known) {
      if (!option.defaultValue().isEmpty()) {
        put(option.name(), option, option.defaultValue());
      }
    }
    stated.forEach(
        (name, text) -> {
          String pattern = name.replaceAll("\\.\\d+(?=\\.|$)", ".N");
          Option option =
              known.stream()
                  .filter(candidate -> candidate.name().equals(pattern))
                  .findFirst()
                  .orElseThrow(() -> unknown(policy, name, known));
          put(name, option, text.strip());
        });
  }

  private static IllegalArgumentException unknown(String policy, String name, List<Option> known) {
    return new IllegalArgumentException(
        "policy %s has no option '%s'; its options are %s"
            .formatted(policy, name, String.join(", ", Lists.transform(known, Option::name))));
  }

  private void put(String name, Option option, String text) {
    texts.put(name, text);
    try {
      numbers.put(name, parse(option.type(), text));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
    }
  }

  private static double parse(Option.Type type, String text) {
    return switch (type) {
      case COUNT -> whole(text, 0);
      case POSITIVE -> whole(text, 1);
      case FRACTION -> share(text);
      case TIME -> Quantity.TIME.parse(text);
      case BYTE_RATE -> Quantity.BYTE_RATE.parse(text);
      case SECONDS ->
          Ints.tryParse(text) != null ? whole(text, 0) * SECOND : Quantity.TIME.parse(text);
      case FLAG -> {
        checkArgument(text.matches("(?i)true|false"), "expected true or false, found '%s'", text);
        yield Boolean.parseBoolean(text) ? 1 : 0;
      }
      case TEXT -> 0;
    };
  }

  private static double whole(String text, int least) {
    Integer value = Ints.tryParse(text.replace("_", ""));
    checkArgument(
        value != null && value >= least,
        "expected a whole number from %s to %s, found '%s'",
        least,
        Integer.MAX_VALUE,
        text);
    return requireNonNull(value);
  }

  private static double share(String text) {
    Double written = Doubles.tryParse(text.replaceFirst("\\s*%$", ""));
    double value = written == null ? Double.NaN : text.endsWith("%") ? written / 100 : written;
    checkArgument(
        value >= 0 && value <= 1, "expected a share such as 0.8 or 80%, found '%s'", text);
    return value;
  }

  /** Whether an option, or anything nested under that name, has a value. */
  public boolean has(String name) {
    return texts.keySet().stream().anyMatch(key -> key.equals(name) || key.startsWith(name + "."));
  }

  public String text(String name) {
    checkArgument(texts.containsKey(name), "%s is missing", name);
    return requireNonNull(texts.get(name));
  }

  public double number(String name) {
    checkArgument(numbers.containsKey(name), "%s is missing", name);
    return requireNonNull(numbers.get(name));
  }

  public int count(String name) {
    return (int) number(name);
  }

  public long nanos(String name) {
    return Math.min((long) number(name), NEVER);
  }

  /** The time between repeated checks, which a second or more keeps from swamping a run. */
  public long intervalNanos(String name) {
    checkArgument(nanos(name) >= SECOND, "%s must be at least 1s, found '%s'", name, text(name));
    return nanos(name);
  }

  public boolean flag(String name) {
    return number(name) != 0;
  }

  /** Refuses a lower limit that is above its upper one. */
  public void checkOrder(String low, String high) {
    checkArgument(
        number(low) <= number(high), "%s (%s) is above %s (%s)", low, text(low), high, text(high));
  }

  Map<String, String> texts() {
    return texts;
  }
}
