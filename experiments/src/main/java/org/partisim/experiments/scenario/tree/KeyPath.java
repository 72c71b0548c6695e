package org.partisim.experiments.scenario.tree;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Keys joined by dots, split where the format says that each key ends.
 *
 * @param type of the value at its end
 * @param containers the type of the value that holds each key
 */
public record KeyPath(
    List<String> keys, List<Type<?>> containers, Type<?> type, boolean sweepable) {

  /** Follows {@code path} into a document; a problem with it is blamed on {@code blamed}. */
  public static KeyPath of(String path, Node document, Type<?> format, Field blamed) {
    List<String> keys = new ArrayList<>();
    List<Type<?>> containers = new ArrayList<>();
    Node node = document;
    Type<?> type = format;
    boolean sweepable = true;
    for (int from = 0; from <= path.length(); ) {
      Map<String, Node> entries = type.asMap(node);
      Type.Step step =
          type.step(blamed.holding(blamed.node().withEntries(entries)), path.substring(from));
      keys.add(step.name());
      containers.add(type);
      node = entries.getOrDefault(step.name(), Node.EMPTY);
      type = step.type();
      sweepable &= step.sweepable();
      from += step.name().length() + 1;
    }
    return new KeyPath(keys, containers, type, sweepable);
  }

  public String text() {
    return String.join(".", keys);
  }

  public String lastKey() {
    return keys.get(keys.size() - 1);
  }

  public boolean startsWith(KeyPath other) {
    return keys.size() >= other.keys.size()
        && keys.subList(0, other.keys.size()).equals(other.keys);
  }

  /** What is left of this path after {@code prefix}. */
  public KeyPath after(KeyPath prefix) {
    int from = prefix.keys.size();
    return new KeyPath(
        keys.subList(from, keys.size()), containers.subList(from, keys.size()), type, sweepable);
  }

  public boolean existsIn(Node document) {
    Node node = document;
    for (int i = 0; i < keys.size() && node != null; i++) {
      node = containers.get(i).asMap(node).get(keys.get(i));
    }
    return node != null;
  }

  /** A copy of the document with {@code value} at this path. An absent value removes the key. */
  public Node set(Node document, Node value) {
    return set(document, value, 0);
  }

  private Node set(Node node, Node value, int depth) {
    if (depth == keys.size()) {
      return value;
    }
    Map<String, Node> entries = new LinkedHashMap<>(containers.get(depth).asMap(node));
    String key = keys.get(depth);
    if (value instanceof Node.Absent && (depth == keys.size() - 1 || !entries.containsKey(key))) {
      return entries.remove(key) == null ? node : node.withEntries(entries);
    }
    Node child = entries.get(key);
    entries.put(key, set(child != null ? child : value.withEntries(Map.of()), value, depth + 1));
    return node.withEntries(entries);
  }
}
