package org.partisim.experiments.scenario.tree;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Sections under names that the user chooses, which may contain dots.
 *
 * @param noun what one is called
 * @param growsByKey whether a path may add one key by key. That is safe only if a section has
 *     required keys, which expose a mistyped name.
 */
public record NamedSections(String noun, Section section, boolean growsByKey)
    implements Type<Node> {
  private static final int LONGEST_NAME = 255;

  @Override
  public String expected() {
    return "a map from each " + noun + "'s name to its keys";
  }

  @Override
  public Node read(Field field) {
    field.readEntries(
        expected(),
        entry -> {
          if (entry.name().isBlank() || entry.name().length() > LONGEST_NAME) {
            throw entry.invalid("expected a name of 1 to " + LONGEST_NAME + " characters");
          }
          entry.as(section);
        });
    return field.node();
  }

  /** The section that {@code reference} names among those in {@code sections}. */
  public Field find(Field sections, Field reference) {
    String name = reference.text("a " + noun + "'s name");
    if (!sections.isMap()) {
      throw new Invalid();
    }
    if (!sections.node().entries().containsKey(name)) {
      throw reference.invalid(noSuch(sections, name));
    }
    return sections.at(name);
  }

  private String noSuch(Field sections, String name) {
    return "there is no %s %s; %s"
        .formatted(noun, Field.quote(name), Nearest.hint(name, sections.node().entries().keySet()));
  }

  @Override
  public Step step(Field field, String path) {
    for (int end = path.length(); end > 0; end = path.lastIndexOf('.', end - 1)) {
      if (field.node().entries().containsKey(path.substring(0, end))) {
        return new Step(path.substring(0, end), section, true);
      }
    }
    int end = path.length();
    for (Key<?> key : section.keys()) {
      int found = (path + ".").indexOf("." + key.name() + ".");
      end = found > 0 ? Math.min(end, found) : end;
    }
    String name = path.substring(0, end);
    if (end < path.length() && !growsByKey) {
      throw field.invalid(noSuch(field, name) + " (to add it, give it a whole map)");
    }
    return new Step(name, section, true);
  }

  @Override
  public Node resolve(Field field, Resolution resolution) {
    Map<String, Node> resolved = new LinkedHashMap<>();
    field
        .entries()
        .forEach(entry -> resolved.put(entry.name(), section.resolve(entry, resolution)));
    return Node.mapping(resolved);
  }

  @Override
  public Map<String, Object> schema() {
    return Schemas.object(Map.of(), section.schema());
  }
}
