package org.partisim.experiments.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.profile.Quantity;

/** A swept column of the results: its short name, and how its values read. */
final class SweptPath {
  private static final Pattern LABEL = Pattern.compile("[^\\[{]+ [^\\[{]+");
  private static final Pattern FLAT_MAP = Pattern.compile("\\{[^\\[{\"']+}");
  private static final Pattern MAP_ENTRY = Pattern.compile("([^{, ][^,]*?): ([^,}]+)");
  private static final ImmutableSet<String> COUNTED =
      ImmutableSet.of("partitions", "brokers", "consumers", "controllers", "zones", "cores");
  private static final ImmutableMap<String, String> PHRASES =
      ImmutableMap.of(
          "metadata=kraft",
          "KRaft",
          "metadata=kraft-combined",
          "combined KRaft",
          "metadata=zookeeper",
          "ZooKeeper",
          "static=true",
          "static members",
          "static=false",
          "dynamic members",
          "keys=none",
          "no keys",
          "keys=random",
          "random keys");

  private final int column;
  private final String name;
  private final boolean labelled;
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
    // Values in several words are a user's own labels, which need no name before them.
    labelled =
        !isNumeric()
            && (name.equals("config")
                || values.stream().anyMatch(value -> LABEL.matcher(value).matches()));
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
    String lastUnit = Quantity.unitOf(last).orElse("");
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

  /** Whether some pairs of the two paths' values never occur, as when they are swept together. */
  boolean variesWith(SweptPath other, List<Outcome> outcomes) {
    return equals(other)
        || combinations(List.of(this, other), outcomes).size()
            < (long) valueCount() * other.valueCount();
  }

  /** Each combination of the paths' values that occurs, with its points. */
  static Collection<List<Outcome>> combinations(List<SweptPath> paths, List<Outcome> outcomes) {
    Map<List<String>, List<Outcome>> points = new LinkedHashMap<>();
    for (Outcome outcome : outcomes) {
      List<String> combination = new ArrayList<>();
      paths.forEach(path -> combination.add(path.valueAt(outcome)));
      points.computeIfAbsent(combination, unused -> new ArrayList<>()).add(outcome);
    }
    return points.values();
  }

  /** The value under a heading that has the name. A map is spelt out entry by entry. */
  String cellAt(Outcome outcome) {
    String value = valueAt(outcome);
    if (FLAT_MAP.matcher(value).matches()) {
      return MAP_ENTRY
          .matcher(value)
          .results()
          .map(entry -> phrase(entry.group(1), entry.group(2)))
          .collect(Collectors.joining(", "));
    }
    Double number = isNumeric() ? Doubles.tryParse(value) : null;
    return number != null && number >= 1000 && number == Math.rint(number)
        ? Numbers.whole(number)
        : value;
  }

  /** The value where nothing else names it. */
  String phraseAt(Outcome outcome) {
    return labelled || FLAT_MAP.matcher(valueAt(outcome)).matches()
        ? cellAt(outcome)
        : phrase(name, cellAt(outcome));
  }

  private static String phrase(String key, String value) {
    if (COUNTED.contains(key)) {
      return value + " " + (value.equals("1") ? key.substring(0, key.length() - 1) : key);
    }
    return switch (key) {
      case "kafka" -> "Kafka " + value;
      case "hardware", "preset", "do", "partition.assignment.strategy" -> value;
      default -> PHRASES.getOrDefault(key + "=" + value, key + "=" + value);
    };
  }
}
