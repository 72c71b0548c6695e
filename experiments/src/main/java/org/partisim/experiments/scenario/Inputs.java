package org.partisim.experiments.scenario;

import com.google.common.collect.ImmutableSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.YamlWriter;

/** Lists the values of a scenario by the paths that {@code --set} takes. */
final class Inputs {
  /** Maps that are one value, however many entries they have. */
  private static final ImmutableSet<String> SHAPES = ImmutableSet.of("steps", "ramp");

  private Inputs() {}

  static Map<String, String> of(Node document) {
    Map<String, String> values = new LinkedHashMap<>();
    document.entries().forEach((key, node) -> add(key, key, node, values));
    return values;
  }

  private static void add(String path, String key, Node node, Map<String, String> values) {
    if (node instanceof Node.Mapping && !(SHAPES.contains(key) && path.contains(".rate."))) {
      node.entries().forEach((name, child) -> add(path + "." + name, name, child, values));
    } else if (!(node instanceof Node.Absent)) {
      values.put(path, YamlWriter.line(node));
    }
  }
}
