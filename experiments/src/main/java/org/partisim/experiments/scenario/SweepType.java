package org.partisim.experiments.scenario;

import java.util.Map;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;

/**
 * The shape of the {@code sweep} map. {@link Sweep} reads it, with the rest of the file at hand.
 */
record SweepType() implements Type<Node> {
  @Override
  public String expected() {
    return "a map from path to values";
  }

  @Override
  public Node read(Field field) {
    return field.node();
  }

  @Override
  public Step step(Field field, String path) {
    return new Step(path, Types.TEXT, false);
  }

  @Override
  public Map<String, Object> schema() {
    Map<String, Object> values =
        Schemas.either(
            Schemas.of("array", "string", "number", "boolean"), SweepRange.SECTION.schema());
    Map<String, Object> together = Schemas.object(Map.of(), values);
    return Schemas.object(
        Map.of(Sweep.TOGETHER, Schemas.either(together, Schemas.list(together))), values);
  }
}
