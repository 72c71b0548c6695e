package org.partisim.experiments.scenario;

import com.google.common.collect.Iterables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Findings;
import org.partisim.experiments.scenario.tree.KeyPath;
import org.partisim.experiments.scenario.tree.NamedSections;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.Origin;
import org.partisim.experiments.scenario.tree.YamlReader;

/** A document and its sweep, changed by {@code --set PATH=VALUE} and {@code --sweep PATH=A,B,C}. */
final class Overrides {
  private final Findings findings;
  private final Map<KeyPath, Node> pins = new LinkedHashMap<>();
  private Node document;
  private Sweep sweep;

  /** Applies the options, leaving out those whose problems it records. */
  Overrides(Node original, List<String> sets, List<String> sweeps, Findings findings) {
    this.findings = findings;
    this.document = original;
    sets.forEach(set -> Findings.attempt(() -> set(set)));
    document = Layouts.dropOutgrown(original, document, findings);
    sweep = Sweep.read(Field.root(document, findings));
    pins.forEach((path, value) -> sweep = sweep.pin(path, value));
    sweeps.forEach(values -> Findings.attempt(() -> sweep = sweep.with(sweptValues(values))));
  }

  /** The document, whose own {@code sweep} map is out of date. */
  Node document() {
    return document;
  }

  Sweep sweep() {
    return sweep;
  }

  private void set(String argument) {
    Field value = option("--set", argument, UnaryOperator.identity());
    KeyPath path = KeyPath.of(value.name(), document, ScenarioSection.SECTION, value);
    if (value.isAbsent()
        && Iterables.getLast(path.containers()) instanceof NamedSections
        && !path.existsIn(document)) {
      throw value.invalid("there is nothing of that name to remove");
    }
    document = path.set(document, value.node());
    pins.put(path, value.node());
  }

  /** The values may also be typed as one list in brackets, or as one range. */
  private Field sweptValues(String argument) {
    Field values = option("--sweep", argument, list -> "[" + list + "]");
    List<Field> items = values.items();
    Node only = items.size() == 1 ? items.get(0).node() : Node.EMPTY;
    return only instanceof Node.Sequence || SweepRange.isOne(only) ? values.holding(only) : values;
  }

  private Field option(String option, String argument, UnaryOperator<String> toYaml) {
    Origin origin = Origin.named(option);
    int equals = argument.indexOf('=', endOfName(argument));
    if (equals <= 0 || argument.substring(equals + 1).isBlank()) {
      throw findings.add(
          new Findings.Problem(
              origin, 0, "", "expected PATH=VALUE, found " + Field.quote(argument)));
    }
    String path = argument.substring(0, equals).strip();
    Node value =
        YamlReader.value(toYaml.apply(argument.substring(equals + 1)), origin, path, findings);
    return Field.root(document, findings).child(path, value);
  }

  /** Where the name of a topic, client or event ends in an option, since a name may hold an "=". */
  private int endOfName(String argument) {
    int start = argument.indexOf('.') + 1;
    Node section = document.entries().get(argument.substring(0, Math.max(0, start - 1)));
    return section == null
        ? 0
        : section.entries().keySet().stream()
            .filter(name -> name.contains("=") && argument.startsWith(name, start))
            .mapToInt(name -> start + name.length())
            .max()
            .orElse(0);
  }
}
