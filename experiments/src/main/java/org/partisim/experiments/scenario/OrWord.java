package org.partisim.experiments.scenario;

import java.util.Map;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Type;

/** A value of another type, or one word that stands for a special value, such as {@code auto}. */
record OrWord<T>(Type<T> type, String word, T meaning) implements Type<T> {
  @Override
  public String expected() {
    return word + " or " + type.expected();
  }

  @Override
  public T read(Field field) {
    return field.text(expected()).equalsIgnoreCase(word) ? meaning : type.read(field);
  }

  @Override
  public Map<String, Object> schema() {
    return Schemas.either(Map.of("const", word), type.schema());
  }
}
