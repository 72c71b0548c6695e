package org.partisim.experiments.scenario;

import java.util.List;
import java.util.Map;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.model.profile.Hardware;

/** A disk's size in bytes, or {@code auto}, which reads as {@link Hardware#AUTO}. */
record DiskSizeType(Amount bytes) implements Type<Double> {
  static final String AUTO = "auto";

  @Override
  public String expected() {
    return bytes.expected() + ", or " + AUTO;
  }

  @Override
  public Double read(Field field) {
    return field.text(expected()).equalsIgnoreCase(AUTO) ? Hardware.AUTO : bytes.read(field);
  }

  @Override
  public Map<String, Object> schema() {
    return Schemas.either(Map.of("enum", List.of(AUTO)), bytes.schema());
  }
}
