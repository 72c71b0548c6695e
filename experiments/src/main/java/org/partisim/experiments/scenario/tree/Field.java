package org.partisim.experiments.scenario.tree;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.text.Words;

/** A node at its place in a document: reads it by type, and blames problems on its line and key. */
public final class Field {
  private static final int LONGEST_QUOTE = 80;

  private final @Nullable Field parent;
  private final String name;
  private final Node node;
  private final Findings findings;

  private Field(@Nullable Field parent, String name, Node node, Findings findings) {
    this.parent = parent;
    this.name = name;
    this.node = node;
    this.findings = findings;
  }

  public static Field root(Node node, Findings findings) {
    return new Field(null, "", node, findings);
  }

  public Field root() {
    return parent == null ? this : parent.root();
  }

  /** The map or list that holds it; the root is its own. */
  public Field parent() {
    return parent == null ? this : parent;
  }

  public Field child(String name, Node node) {
    return new Field(this, name, node, findings);
  }

  /** Another value in this place. */
  public Field holding(Node other) {
    return new Field(parent, name, other, findings);
  }

  public String name() {
    return name;
  }

  public Node node() {
    return node;
  }

  public Findings findings() {
    return findings;
  }

  public String path() {
    return parent == null || parent.parent == null ? name : parent.path() + "." + name;
  }

  public boolean isAbsent() {
    return node instanceof Node.Absent;
  }

  public boolean isText() {
    return node instanceof Node.Scalar;
  }

  public boolean isMap() {
    return node instanceof Node.Mapping;
  }

  public <T> T as(Type<T> type) {
    return node.read(type, this);
  }

  /** Whether the key is stated here, with a value. */
  public boolean has(Key<?> key) {
    Node stated = node.entries().get(key.name());
    return stated != null && !(stated instanceof Node.Absent);
  }

  /** The key's place, holding its stated value, its default or else an empty map. */
  public Field at(Key<?> key) {
    return at(key.name(), has(key) ? null : key.fallback(this));
  }

  /** The place of the entry with this name, stated or not. */
  public Field at(String name) {
    return at(name, null);
  }

  private Field at(String name, @Nullable Node fallback) {
    return child(name, fallback != null ? fallback : node.entries().getOrDefault(name, Node.EMPTY));
  }

  /** The key's value or default. Its {@link Section} reports it if there is neither. */
  public <T> T get(Key<T> key) {
    Node value = node.entries().get(key.name());
    if (value == null || value instanceof Node.Absent) {
      value = key.fallback(this);
    }
    if (value == null) {
      throw new Invalid();
    }
    return child(key.name(), value).as(key.type());
  }

  public <T> Optional<T> stated(Key<T> key) {
    return has(key) ? Optional.of(get(key)) : Optional.empty();
  }

  /** The value of a key that has to be stated here. */
  public <T> T require(Key<T> key) {
    if (!has(key)) {
      throw invalid("'" + key.name() + "' is missing: expected " + key.type().expected());
    }
    return get(key);
  }

  /** The text of a scalar, where {@code expected} describes what belongs here. */
  public String text(String expected) {
    if (node instanceof Node.Scalar scalar) {
      return scalar.text().strip();
    }
    throw expected(expected);
  }

  /** The items of a list, named by position from 1. Anything else is a list of itself. */
  public List<Field> items() {
    if (!(node instanceof Node.Sequence list)) {
      return isAbsent() ? List.of() : List.of(this);
    }
    List<Field> items = new ArrayList<>(list.items().size());
    for (Node item : list.items()) {
      items.add(child(Integer.toString(items.size() + 1), item));
    }
    return items;
  }

  /** The entries of a map; anything else has none. */
  public List<Field> entries() {
    List<Field> entries = new ArrayList<>(node.entries().size());
    node.entries().forEach((key, value) -> entries.add(child(key, value)));
    return entries;
  }

  /** Reads every entry, even after a bad one; {@code expected} describes the map. */
  public void readEntries(String expected, Consumer<Field> reader) {
    if (!isMap() && !isAbsent()) {
      throw expected(expected);
    }
    readAll(entries(), reader);
  }

  /** Reads every item, even after a bad one. */
  public <T> List<T> readItems(Function<Field, T> reader) {
    List<T> values = new ArrayList<>();
    readAll(items(), item -> values.add(reader.apply(item)));
    return List.copyOf(values);
  }

  private void readAll(List<Field> fields, Consumer<Field> reader) {
    boolean valid = true;
    for (Field field : fields) {
      valid &= Findings.attempt(() -> reader.accept(field));
      if (!valid && findings.isFull()) {
        break;
      }
    }
    if (!valid) {
      throw new Invalid();
    }
  }

  /** Records a problem here. Throw the result if reading can't go on. */
  public Invalid invalid(String message) {
    Field typed = this;
    while (typed.parent != null && typed.node.origin().name().isEmpty()) {
      typed = typed.parent;
    }
    return findings.add(
        new Findings.Problem(typed.node.origin(), typed.node.line(), shorten(path()), message));
  }

  /** Records that this holds something other than what belongs here. */
  public Invalid expected(String expected) {
    String found =
        node instanceof Node.Scalar scalar
            ? quote(scalar.text())
            : isMap() ? "a map" : isAbsent() ? "nothing" : "a list";
    return invalid("expected " + expected + ", found " + found);
  }

  public void notice(String message) {
    notice(findings, message);
  }

  /** Gives a notice to other findings than this field's own. */
  public void notice(Findings to, String message) {
    to.notice(path(), name, message);
  }

  /** A user's text, fit for a message. */
  public static String quote(String text) {
    return "'" + shorten(text) + "'";
  }

  private static String shorten(String text) {
    return Words.printable(Ascii.truncate(text, LONGEST_QUOTE, "..."));
  }
}
