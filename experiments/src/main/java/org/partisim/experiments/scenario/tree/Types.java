package org.partisim.experiments.scenario.tree;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Longs;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The plain types: text, flags, choices, numbers and lists. */
public final class Types {
  public static final Type<String> TEXT = new Text("text");
  public static final Type<Boolean> FLAG = new Flag();

  private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}([,. ']\\d{3})+");
  private static final int LONGEST_NUMBER = 60;

  private Types() {}

  /** The number in a text, which may group digits with underscores. */
  public static Optional<BigDecimal> decimal(String text) {
    if (text.length() > LONGEST_NUMBER) {
      return Optional.empty();
    }
    try {
      return Optional.of(new BigDecimal(text.replace("_", "")))
          .filter(number -> Math.abs((long) number.scale()) < Double.MAX_EXPONENT / 4);
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  /** The fraction in a text such as 0.3 or 30%. */
  public static Optional<Double> share(String text) {
    boolean percent = text.endsWith("%");
    return decimal(percent ? text.substring(0, text.length() - 1).strip() : text)
        .map(number -> number.movePointLeft(percent ? 2 : 0).doubleValue());
  }

  /** Any scalar. */
  public record Text(String expected) implements Type<String> {
    @Override
    public String read(Field field) {
      return field.text(expected);
    }

    @Override
    public Map<String, Object> schema() {
      return Schemas.of("string", "number");
    }
  }

  private record Flag() implements Type<Boolean> {
    @Override
    public String expected() {
      return "true or false";
    }

    @Override
    public Boolean read(Field field) {
      return switch (field.text(expected()).toLowerCase(Locale.ROOT)) {
        case "true", "yes", "on" -> true;
        case "false", "no", "off" -> false;
        default -> throw field.expected(expected());
      };
    }

    @Override
    public Map<String, Object> schema() {
      return Schemas.of("boolean");
    }
  }

  /** One of a few words, in any letter case and with a hyphen, underscore or space inside. */
  public record Choice<T>(Map<String, T> values) implements Type<T> {
    public static <T> Choice<T> of(List<T> values, Function<T, String> spelling) {
      Map<String, T> named = new LinkedHashMap<>();
      values.forEach(value -> named.put(spelling.apply(value), value));
      return new Choice<>(named);
    }

    public static Choice<String> of(String... words) {
      return of(List.of(words), word -> word);
    }

    /** Two words, the second of which reads as true. */
    public static Choice<Boolean> between(String no, String yes) {
      return new Choice<>(ImmutableMap.of(no, false, yes, true));
    }

    @Override
    public String expected() {
      List<String> words = List.copyOf(values.keySet());
      int last = words.size() - 1;
      return String.join(", ", words.subList(0, last)) + " or " + words.get(last);
    }

    @Override
    public T read(Field field) {
      String word = field.text(expected());
      T value = values.get(word.toLowerCase(Locale.ROOT).replace('_', '-').replace(' ', '-'));
      if (value == null) {
        throw field.invalid(
            "unknown value " + Field.quote(word) + "; " + Nearest.hint(word, values.keySet()));
      }
      return value;
    }

    @Override
    public Map<String, Object> schema() {
      return Map.of("enum", List.copyOf(values.keySet()));
    }
  }

  /** A whole number within limits. */
  public record Whole(long least, long most) implements Type<Long> {
    @Override
    public String expected() {
      if (most == Long.MAX_VALUE) {
        return "a whole number" + (least == Long.MIN_VALUE ? "" : " from " + least);
      }
      return "a whole number from " + least + " to " + most;
    }

    @Override
    public Long read(Field field) {
      // Replica lists hold millions of plain numbers, which need no message prepared.
      Long plain =
          field.node() instanceof Node.Scalar scalar ? Longs.tryParse(scalar.text()) : null;
      if (plain != null && plain >= least && plain <= most) {
        return plain;
      }
      String text = field.text(expected());
      if (text.length() < LONGEST_NUMBER && GROUPED.matcher(text).matches()) {
        throw field.expected("a whole number such as 1000 or 1_000, without other separators");
      }
      return within(decimal(text).orElseThrow(() -> field.expected(expected())), field);
    }

    /** The number as a long, if it is whole and within the limits. */
    public long within(BigDecimal number, Field field) {
      if (number.stripTrailingZeros().scale() > 0
          || number.compareTo(BigDecimal.valueOf(least)) < 0
          || number.compareTo(BigDecimal.valueOf(most)) > 0) {
        throw field.expected(expected());
      }
      return number.longValue();
    }

    @Override
    public boolean isWhole() {
      return true;
    }

    @Override
    public Map<String, Object> schema() {
      // Text too, because YAML 1.2 doesn't take 1_000 for a number.
      ImmutableMap.Builder<String, Object> schema = ImmutableMap.builder();
      schema.put("type", List.of("integer", "string")).put("pattern", "^-?[0-9][0-9_]*$");
      if (least > Long.MIN_VALUE) {
        schema.put("minimum", least);
      }
      if (most < Long.MAX_VALUE) {
        schema.put("maximum", most);
      }
      return schema.buildOrThrow();
    }
  }

  /** A whole number that fits an int. */
  public record Count(Whole whole) implements Type<Integer> {
    public Count(int least, int most) {
      this(new Whole(least, most));
    }

    @Override
    public String expected() {
      return whole.expected();
    }

    @Override
    public Integer read(Field field) {
      return Math.toIntExact(whole.read(field));
    }

    @Override
    public boolean isWhole() {
      return true;
    }

    @Override
    public Map<String, Object> schema() {
      return whole.schema();
    }
  }

  /** A number within limits. */
  public record Decimal(long least, long most) implements Type<Double> {
    @Override
    public String expected() {
      return "a number from " + least + (most == Long.MAX_VALUE ? "" : " to " + most);
    }

    @Override
    public Double read(Field field) {
      return decimal(field.text(expected()))
          .map(BigDecimal::doubleValue)
          .filter(number -> number >= least && number <= most)
          .orElseThrow(() -> field.expected(expected()));
    }

    @Override
    public Map<String, Object> schema() {
      return ImmutableMap.of("type", "number", "minimum", least);
    }
  }

  /** A list; a single value is a list of one. */
  public record ListOf<T>(Type<T> item) implements Type<List<T>> {
    @Override
    public String expected() {
      return "a list, each " + item.expected();
    }

    @Override
    public List<T> read(Field field) {
      return field.readItems(item::read);
    }

    @Override
    public Map<String, Object> schema() {
      return Schemas.either(Schemas.list(item.schema()), item.schema());
    }
  }
}
