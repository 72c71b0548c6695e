package org.partisim.experiments.scenario;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Findings;
import org.partisim.experiments.scenario.tree.KeyPath;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.YamlWriter;

/** The grid of a study: axes in every combination, the first varying slowest. */
final class Sweep {
  static final Sweep NONE = new Sweep(List.of());
  static final String TOGETHER = "together";
  private static final String LABEL = "label";
  private static final String VALUE = "value";

  private final List<Axis> axes;

  /** A value, and what the results call it. */
  private record Value(String label, Node node) {
    static Value of(Field field) {
      Map<String, Node> entries = field.node().entries();
      return entries.keySet().equals(Set.of(LABEL, VALUE))
          ? new Value(field.at(LABEL).text("a name for the value"), field.at(VALUE).node())
          : new Value(YamlWriter.line(ConfigType.withoutSecrets(field.node())), field.node());
    }

    Node written() {
      return label.equals(YamlWriter.line(node))
          ? node
          : Node.mapping(ImmutableMap.of(LABEL, Node.scalar(label), VALUE, node));
    }
  }

  private record Column(KeyPath path, List<Value> values) {
    Column map(UnaryOperator<Node> change) {
      return new Column(
          path,
          values.stream().map(value -> new Value(value.label, change.apply(value.node))).toList());
    }
  }

  /** Paths whose values vary together. */
  private record Axis(List<Column> columns) {
    int size() {
      return columns.get(0).values.size();
    }

    /** This axis without repeated rows, which results could not tell apart. */
    Axis distinct() {
      Set<List<String>> seen = new HashSet<>();
      int[] rows =
          IntStream.range(0, size())
              .filter(
                  row ->
                      seen.add(
                          columns.stream().map(column -> column.values.get(row).label).toList()))
              .toArray();
      return new Axis(
          columns.stream()
              .map(
                  column ->
                      new Column(
                          column.path, IntStream.of(rows).mapToObj(column.values::get).toList()))
              .toList());
    }
  }

  /** A column, with the number of points for which each of its values lasts. */
  private record Strided(Column column, long stride) {
    Value at(int point) {
      return column.values.get((int) (point / stride % column.values.size()));
    }
  }

  private final List<Strided> columns = new ArrayList<>();

  /** The same, ordered so that a value is set before those inside it. */
  private final List<Strided> outermostFirst;

  private Sweep(List<Axis> axes) {
    this.axes = axes;
    long stride = 1;
    for (Axis axis : Lists.reverse(axes)) {
      for (Column column : Lists.reverse(axis.columns)) {
        columns.add(0, new Strided(column, stride));
      }
      stride = LongMath.saturatedMultiply(stride, axis.size());
    }
    outermostFirst =
        columns.stream()
            .sorted(Comparator.comparingInt(each -> each.column.path.keys().size()))
            .toList();
  }

  /** Reads a scenario's sweep, leaving out the axes whose problems it records. */
  static Sweep read(Field scenario) {
    List<Axis> axes = new ArrayList<>();
    Map<String, Integer> sizes = new HashMap<>();
    Findings.attempt(
        () ->
            scenario
                .at(ScenarioSection.SWEEP)
                .readEntries(
                    ScenarioSection.SWEEP.type().expected(),
                    entry -> {
                      if (entry.name().equals(TOGETHER)) {
                        axes.addAll(entry.readItems(group -> together(group, sizes)));
                      } else {
                        axes.add(axis(entry, List.of(column(entry, sizes))));
                      }
                    }));
    return new Sweep(axes);
  }

  private static Axis together(Field group, Map<String, Integer> sizes) {
    List<Column> columns = new ArrayList<>();
    group.readEntries(
        ScenarioSection.SWEEP.type().expected(), entry -> columns.add(column(entry, sizes)));
    if (columns.stream().map(column -> column.values.size()).distinct().count() != 1) {
      throw group.invalid(
          "expected paths with equally many values, found "
              + columns.stream()
                  .map(column -> column.values.size() + " for " + column.path.text())
                  .toList());
    }
    return axis(group, columns);
  }

  private static Axis axis(Field field, List<Column> columns) {
    Axis axis = new Axis(columns);
    if (axis.distinct().size() < axis.size()) {
      throw field.invalid("lists the same value twice");
    }
    return axis;
  }

  /** Reads one path's values, and adds their number to the {@code sizes} of the other paths. */
  private static Column column(Field field, Map<String, Integer> sizes) {
    KeyPath path = KeyPath.of(field.name(), field.root().node(), ScenarioSection.SECTION, field);
    if (!path.sweepable()) {
      throw field.invalid(
          path.keys().contains("seed")
              ? "can't be swept; replications gives each point several seeds"
              : "can't be swept"
                  + (path.keys().size() > 2
                      ? " on its own; sweep the whole map that holds it"
                      : ""));
    }
    if (sizes.containsKey(path.text())) {
      throw field.invalid("is swept twice");
    }
    int room = Limits.SWEEP_VALUES - sizes.values().stream().reduce(0, Integer::sum);
    List<Value> values =
        SweepRange.isOne(field.node()) && path.type() != EventSection.SECTION
            ? SweepRange.values(field, path.type(), room).stream()
                .map(node -> Value.of(field.holding(node)))
                .toList()
            : field.readItems(Value::of);
    if (values.isEmpty()) {
      throw field.invalid("expected a list of values, or a range");
    }
    SweepRange.checkRoom(field, values.size(), room);
    sizes.put(path.text(), values.size());
    return new Column(path, values);
  }

  /** This sweep with one path's values replaced in place, or added as the last axis. */
  Sweep with(Field values) {
    Map<String, Integer> sizes = new HashMap<>();
    columns.forEach(each -> sizes.put(each.column.path.text(), each.column.values.size()));
    sizes.remove(values.name());
    Column added = column(values, sizes);
    Axis axis = axis(values, List.of(added));
    List<Axis> changed = new ArrayList<>(axes);
    for (int i = 0; i < axes.size(); i++) {
      List<Column> old = axes.get(i).columns;
      if (old.size() == 1 && old.get(0).path.keys().equals(added.path.keys())) {
        changed.set(i, axis);
        return new Sweep(changed);
      }
    }
    changed = new ArrayList<>(without(path -> path.keys().equals(added.path.keys())).axes);
    changed.add(axis);
    return new Sweep(changed);
  }

  /**
   * This sweep, made to respect a value that the user has set: the paths that the value states or
   * removes are no longer swept, and swept maps around it take it in.
   */
  Sweep pin(KeyPath set, Node value) {
    return without(
            path ->
                path.startsWith(set)
                    && (value instanceof Node.Absent || path.after(set).existsIn(value)))
        .map(
            column ->
                set.startsWith(column.path)
                    ? column.map(
                        node ->
                            node instanceof Node.Absent
                                ? node
                                : set.after(column.path).set(node, value))
                    : column);
  }

  private Sweep without(Predicate<KeyPath> unwanted) {
    return new Sweep(
        axes.stream()
            .map(
                axis ->
                    axis.columns.stream().filter(column -> !unwanted.test(column.path)).toList())
            .filter(left -> !left.isEmpty())
            .map(left -> new Axis(left).distinct())
            .toList());
  }

  private Sweep map(UnaryOperator<Column> change) {
    return new Sweep(
        axes.stream().map(axis -> new Axis(axis.columns.stream().map(change).toList())).toList());
  }

  /** This sweep with the files that its values name written out in them. */
  Sweep resolve(Field scenario) {
    Type.Resolution filesOnly = new Type.Resolution(false, Set.of());
    return map(
        column ->
            column.map(
                node ->
                    node instanceof Node.Absent
                        ? node
                        : column
                            .path
                            .type()
                            .resolve(scenario.child(column.path.text(), node), filesOnly)));
  }

  /** The {@code sweep} map that reads back as this sweep, with the paths in the same order. */
  Node written() {
    List<Node> groups = new ArrayList<>();
    Map<String, Node> single = new LinkedHashMap<>();
    for (Axis axis : axes) {
      Map<String, Node> group = new LinkedHashMap<>();
      axis.columns.forEach(
          column ->
              group.put(
                  column.path.text(),
                  Node.sequence(column.values.stream().map(Value::written).toList())));
      groups.add(Node.mapping(group));
      single.putAll(group);
    }
    return Node.mapping(
        single.size() == axes.size() ? single : Map.of(TOGETHER, Node.sequence(groups)));
  }

  /** How many points there are, which may be far more than an int holds. */
  double size() {
    return axes.stream().mapToDouble(Axis::size).reduce(1, (a, b) -> a * b);
  }

  List<KeyPath> paths() {
    return columns.stream().map(each -> each.column.path).toList();
  }

  List<String> labels(int point) {
    return columns.stream().map(each -> each.at(point).label).toList();
  }

  /** The document of one point. */
  Node apply(Node document, int point, Findings findings) {
    Node changed = document;
    List<KeyPath> removed = new ArrayList<>();
    for (Strided each : outermostFirst) {
      KeyPath path = each.column.path;
      Node value = each.at(point).node;
      // Where the sweep removes an event, say, it doesn't go on to set the event's time.
      if (removed.isEmpty() || removed.stream().noneMatch(path::startsWith)) {
        changed = path.set(changed, value);
      }
      if (value instanceof Node.Absent) {
        removed.add(path);
      }
    }
    return Layouts.dropOutgrown(document, changed, findings);
  }
}
