package org.partisim.experiments.scenario.tree;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An immutable YAML value. Scalars stay text, so {@code 3.10} is not {@code 3.1}.
 *
 * <p>The points of a sweep share all the nodes that it doesn't change, and a node remembers what it
 * was read as. So each file is opened once, and a point costs little more than its own values.
 */
public abstract sealed class Node {
  public static final Mapping EMPTY = mapping(Map.of());

  private final Origin origin;
  private final int line;

  /** Threads may race to fill this; they compute equal, immutable values. */
  private @Nullable Memo memo;

  private record Memo(Type<?> type, Object value) {}

  private Node(Origin origin, int line) {
    this.origin = origin;
    this.line = line;
  }

  public static Scalar scalar(String text) {
    return new Scalar(text, Origin.BUILT_IN, 0);
  }

  public static Sequence sequence(List<? extends Node> items) {
    return new Sequence(items, Origin.BUILT_IN, 0);
  }

  public static Mapping mapping(Map<String, ? extends Node> entries) {
    return new Mapping(entries, Origin.BUILT_IN, 0);
  }

  public Origin origin() {
    return origin;
  }

  /** From 1; 0 where there are no lines. A map entry's line is its key's. */
  public int line() {
    return line;
  }

  /** Other text, blamed on the same place as this node. */
  public Scalar withText(String text) {
    return new Scalar(text, origin, line);
  }

  /** Other entries, blamed on the same place as this node. */
  public Mapping withEntries(Map<String, ? extends Node> entries) {
    return new Mapping(entries, origin, line);
  }

  /** The entries of a map; anything else has none. */
  public Map<String, Node> entries() {
    return Map.of();
  }

  @SuppressWarnings("unchecked") // A memo's value was made by its type.
  <T> T read(Type<T> type, Field field) {
    Memo known = memo;
    if (known == null || !known.type.equals(type)) {
      known = new Memo(type, requireNonNull(type.read(field)));
      memo = known;
    }
    return (T) known.value;
  }

  /** {@code null}, or nothing after a key. */
  public static final class Absent extends Node {
    Absent(Origin origin, int line) {
      super(origin, line);
    }
  }

  /** A word, a number or other text. */
  public static final class Scalar extends Node {
    private final String text;

    Scalar(String text, Origin origin, int line) {
      super(origin, line);
      this.text = text;
    }

    public String text() {
      return text;
    }
  }

  /** A list. */
  public static final class Sequence extends Node {
    private final List<Node> items;

    Sequence(List<? extends Node> items, Origin origin, int line) {
      super(origin, line);
      this.items = List.copyOf(items);
    }

    public List<Node> items() {
      return items;
    }
  }

  /** A map, in the order written. */
  public static final class Mapping extends Node {
    private final ImmutableMap<String, Node> entries;

    Mapping(Map<String, ? extends Node> entries, Origin origin, int line) {
      super(origin, line);
      this.entries = ImmutableMap.copyOf(entries);
    }

    @Override
    public Map<String, Node> entries() {
      return entries;
    }
  }
}
