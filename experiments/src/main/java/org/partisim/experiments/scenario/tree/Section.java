package org.partisim.experiments.scenario.tree;

import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A map with fixed keys. Reading it checks them all; {@link Field#get} then gives each value. */
public final class Section implements Type<Node> {
  private final Map<String, Key<?>> keys = new LinkedHashMap<>();

  public Section(Key<?>... keys) {
    this(List.of(keys));
  }

  public Section(List<? extends Key<?>> keys) {
    keys.forEach(key -> this.keys.put(key.name(), key));
  }

  public Collection<Key<?>> keys() {
    return keys.values();
  }

  @Override
  public String expected() {
    return "a map";
  }

  @Override
  public Node read(Field field) {
    Set<String> meant = new HashSet<>();
    boolean valid =
        Findings.attempt(
            () -> field.readEntries("a map with " + keyNames(), entry -> readEntry(entry, meant)));
    for (Key<?> key : keys.values()) {
      // A misspelt key is one mistake, and an empty map counts as stated.
      boolean excused =
          meant.contains(key.name())
              || (key.type() instanceof Section && field.node().entries().containsKey(key.name()));
      if (key.presence() == Key.Presence.REQUIRED
          && !excused
          && (field.isMap() || field.isAbsent())) {
        valid &= Findings.attempt(() -> field.require(key));
      }
    }
    if (!valid) {
      throw new Invalid();
    }
    return field.node();
  }

  private void readEntry(Field entry, Set<String> meant) {
    Key<?> key = keys.get(entry.name());
    if (key == null) {
      Nearest.to(entry.name(), keys.keySet()).ifPresent(meant::add);
      throw unknown(entry);
    }
    if (!entry.isAbsent()) {
      entry.as(key.type());
    }
  }

  private String keyNames() {
    return "keys such as " + keys.keySet().iterator().next();
  }

  private Invalid unknown(Field entry) {
    String name = entry.name();
    if (name.matches("\\d{3}\\D*") && entry.isAbsent()) {
      return entry.invalid("a comma ends a value inside { }; write 50000 or 50_000, not 50,000");
    }
    if (name.matches("[\\w-]+[:=].*")) {
      return entry.invalid("expected a colon and a space between the key and its value");
    }
    return entry.invalid("unknown key; " + Nearest.hint(name, keys.keySet()));
  }

  @Override
  public Step step(Field field, String path) {
    int dot = path.indexOf('.');
    String name = dot < 0 ? path : path.substring(0, dot);
    Key<?> key = keys.get(name);
    if (key == null) {
      throw field.invalid(
          "unknown key " + Field.quote(name) + "; " + Nearest.hint(name, keys.keySet()));
    }
    return new Step(name, key.type(), key.sweepable());
  }

  @Override
  public Node resolve(Field field, Resolution resolution) {
    Map<String, Node> resolved = new LinkedHashMap<>();
    for (Key<?> key : keys.values()) {
      boolean filled =
          key.presence() == Key.Presence.REQUIRED
              ? key.type() instanceof Section
              : resolution.withDefaults()
                  && key.presence() != Key.Presence.OPTIONAL
                  && Collections.disjoint(key.dependsOn(), resolution.sweptKeys());
      if (field.has(key) || filled) {
        // Only a value that every point of the sweep replaces can fail here.
        Findings.attempt(
            () -> resolved.put(key.name(), key.type().resolve(field.at(key), resolution)));
      }
    }
    return Node.mapping(resolved);
  }

  @Override
  public Map<String, Object> schema() {
    Map<String, Object> properties = new LinkedHashMap<>();
    keys.forEach((name, key) -> properties.put(name, key.schema()));
    return Schemas.object(properties, false);
  }
}
