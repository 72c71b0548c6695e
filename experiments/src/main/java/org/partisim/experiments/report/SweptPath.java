package org.partisim.experiments.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Doubles;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.partisim.model.profile.Quantity;

/** A swept column of the results: its short name, and how its values read. */
final class SweptPath {
  private static final Pattern NUMBER_AND_UNIT =
      Pattern.compile("(\\d+(?:\\.\\d+)?) ?([A-Za-z/]+)");
  private static final ImmutableSet<String> COUNTED =
      ImmutableSet.of("partitions", "brokers", "consumers", "controllers", "zones", "cores");
  private static final ImmutableMap<String, String> PHRASES =
      ImmutableMap.of(
          "metadata=kraft", "KRaft",
          "metadata=kraft-combined", "combined KRaft",
          "metadata=zookeeper", "ZooKeeper",
          "keys=none", "no keys",
          "keys=random", "random keys");

  private final int column;
  private final String name;
  private final Set<String> values = new LinkedHashSet<>();
  private final Map<String, Double> positions = new HashMap<>();
  private String unit = "";

  SweptPath(List<String> paths, int column, List<Outcome> outcomes) {
    this.column = column;
    name = shortName(paths, column);
    outcomes.forEach(outcome -> values.add(valueAt(outcome)));
    // Versions look like decimals, but 3.10 follows 3.9.
    if (!paths.get(column).equals("cluster.kafka")) {
      readPositions();
    }
  }

  /** The last key or the Kafka setting's name, with as much before it as tells the paths apart. */
  private static String shortName(List<String> paths, int column) {
    String path = paths.get(column);
    int setting = path.indexOf(".config.");
    int dot = setting >= 0 ? setting + ".config".length() : path.lastIndexOf('.');
    while (dot >= 0) {
      String ending = path.substring(dot);
      if (!ending.equals(".count")
          && paths.stream().filter(other -> other.endsWith(ending)).count() == 1) {
        break;
      }
      dot = path.lastIndexOf('.', dot - 1);
    }
    return path.substring(dot + 1);
  }

  /** Places the values on an axis, if all are plain numbers or all quantities of one kind. */
  private void readPositions() {
    String last = List.copyOf(values).get(values.size() - 1);
    Matcher parts = NUMBER_AND_UNIT.matcher(last);
    String lastUnit = parts.matches() ? parts.group(2) : "";
    for (Quantity quantity : Quantity.values()) {
      try {
        double unitSize = quantity.parse("1" + lastUnit);
        values.forEach(value -> positions.put(value, quantity.parse(value) / unitSize));
        unit = lastUnit;
        return;
      } catch (IllegalArgumentException notThisKind) {
        positions.clear();
      }
    }
  }

  String name() {
    return name;
  }

  /** The unit of {@link #positionOf}; may be empty. */
  String unit() {
    return unit;
  }

  int valueCount() {
    return values.size();
  }

  boolean isNumeric() {
    return !positions.isEmpty();
  }

  String valueAt(Outcome outcome) {
    return outcome.values().get(column);
  }

  double positionOf(Outcome outcome) {
    return requireNonNull(positions.get(valueAt(outcome)));
  }

  /** Whether each of this path's values always comes with the same one of the other's, and back. */
  boolean variesWith(SweptPath other, List<Outcome> outcomes) {
    Map<String, String> partners = new HashMap<>();
    return valueCount() == other.valueCount()
        && outcomes.stream()
            .allMatch(
                outcome ->
                    partners
                        .computeIfAbsent(valueAt(outcome), unused -> other.valueAt(outcome))
                        .equals(other.valueAt(outcome)));
  }

  /** The value under a heading that has the name. */
  String cellAt(Outcome outcome) {
    String value = valueAt(outcome);
    Double number = isNumeric() ? Doubles.tryParse(value) : null;
    return number != null && number >= 1000 && number == Math.rint(number)
        ? Numbers.whole(number)
        : value;
  }

  /** The value where nothing else names it. */
  String phraseAt(Outcome outcome) {
    String cell = cellAt(outcome);
    if (COUNTED.contains(name)) {
      return cell + " " + (cell.equals("1") ? name.substring(0, name.length() - 1) : name);
    }
    return switch (name) {
      case "kafka" -> "Kafka " + cell;
      case "hardware", "do", "partition.assignment.strategy" -> cell;
      default -> PHRASES.getOrDefault(name + "=" + cell, name + "=" + cell);
    };
  }
}
