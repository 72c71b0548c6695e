package org.partisim.experiments.scenario.tree;

import com.google.common.collect.ImmutableMap;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Pieces of JSON Schema, as maps with a fixed order. */
public final class Schemas {
  private Schemas() {}

  public static Map<String, Object> of(String... types) {
    return ImmutableMap.of("type", types.length == 1 ? types[0] : List.of(types));
  }

  /** Text, of which editors offer the examples. */
  public static Map<String, Object> text(Collection<String> examples) {
    return ImmutableMap.of("type", "string", "examples", List.copyOf(examples));
  }

  /** A map; {@code others} is the schema of unlisted keys, or whether they are allowed. */
  public static Map<String, Object> object(Map<String, Object> properties, Object others) {
    return properties.isEmpty()
        ? ImmutableMap.of("type", List.of("object", "null"), "additionalProperties", others)
        : ImmutableMap.of(
            "type",
            List.of("object", "null"),
            "properties",
            properties,
            "additionalProperties",
            others);
  }

  public static Map<String, Object> list(Map<String, Object> item) {
    return ImmutableMap.of("type", "array", "items", item);
  }

  public static Map<String, Object> either(Map<String, Object> first, Map<String, Object> second) {
    return ImmutableMap.of("anyOf", List.of(first, second));
  }

  /** A schema that is used in several places and written out once, under {@code name}. */
  public static Map<String, Object> shared(String name) {
    return ImmutableMap.of("allOf", List.of(Map.of("$ref", "#/definitions/" + name)));
  }
}
