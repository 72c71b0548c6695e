package org.partisim.experiments.scenario.tree;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A key of a {@link Section}: its name, type, default and meaning, stated once.
 *
 * @param byDefault the default as it is written, or in words if it is derived; empty without one
 */
public record Key<T>(
    String name,
    Type<T> type,
    String meaning,
    Presence presence,
    String byDefault,
    Function<Field, @Nullable Node> rule,
    Set<String> dependsOn,
    boolean sweepable) {

  /** What leaving the key out means. */
  public enum Presence {
    REQUIRED,
    OPTIONAL,
    DEFAULT,
    DERIVED
  }

  public static <T> Key<T> required(String name, Type<T> type, String meaning) {
    return fixed(name, type, meaning, Presence.REQUIRED, null);
  }

  public static <T> Key<T> optional(String name, Type<T> type, String meaning) {
    return fixed(name, type, meaning, Presence.OPTIONAL, null);
  }

  /** A map that is empty unless stated. */
  public static <T> Key<T> map(String name, Type<T> type, String meaning) {
    return fixed(name, type, meaning, Presence.OPTIONAL, Node.mapping(Map.of()));
  }

  public static <T> Key<T> of(String name, Type<T> type, Object byDefault, String meaning) {
    return fixed(name, type, meaning, Presence.DEFAULT, Node.scalar(byDefault.toString()));
  }

  private static <T> Key<T> fixed(
      String name, Type<T> type, String meaning, Presence presence, @Nullable Node fallback) {
    String text = fallback instanceof Node.Scalar scalar ? scalar.text() : "";
    return new Key<>(name, type, meaning, presence, text, section -> fallback, Set.of(), true);
  }

  /** This key, with a default that {@code rule} works out from the keys that it depends on. */
  public Key<T> derived(String inWords, Function<Field, Object> rule, String... dependsOn) {
    return new Key<>(
        name,
        type,
        meaning,
        Presence.DERIVED,
        inWords,
        section -> Node.scalar(rule.apply(section).toString()),
        Set.of(dependsOn),
        sweepable);
  }

  /** This key, which has one value for a whole study. */
  public Key<T> unsweepable() {
    return new Key<>(name, type, meaning, presence, byDefault, rule, dependsOn, false);
  }

  @Nullable Node fallback(Field section) {
    return rule.apply(section);
  }

  Map<String, Object> schema() {
    Map<String, Object> schema = new LinkedHashMap<>();
    schema.put(
        "description", meaning + (byDefault.isEmpty() ? "" : " Default: " + byDefault + "."));
    schema.putAll(type.schema());
    return schema;
  }
}
