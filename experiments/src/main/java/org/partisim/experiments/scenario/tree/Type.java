package org.partisim.experiments.scenario.tree;

import java.util.Map;
import java.util.Set;

/** A kind of value: how it is read, described, addressed by a path and written out in full. */
public interface Type<T> {
  /** What such a value looks like, for messages and the reference. */
  String expected();

  /**
   * Reads a value. The result is remembered, so it may depend on nothing outside the field.
   *
   * @throws Invalid after recording why
   */
  T read(Field field);

  /** The JSON Schema of what {@link #read} accepts. */
  Map<String, Object> schema();

  /** The value with nothing left to a file or, where {@code resolution} allows, to a default. */
  default Node resolve(Field field, Resolution resolution) {
    return field.node();
  }

  /** The first key of a dotted path into such a value. */
  default Step step(Field field, String path) {
    throw field.invalid("holds " + expected() + ", so it has no key " + Field.quote(path));
  }

  /** The map that a short form stands for, so that a path can lead into it. */
  default Map<String, Node> asMap(Node node) {
    return node.entries();
  }

  /** Whether a range of such values has to be rounded. */
  default boolean isWhole() {
    return false;
  }

  /** One key of a path. */
  record Step(String name, Type<?> type, boolean sweepable) {}

  /**
   * How much {@link #resolve} may fill in.
   *
   * @param sweptKeys the last key of each swept path; a default that depends on one stays open
   */
  record Resolution(boolean withDefaults, Set<String> sweptKeys) {}
}
