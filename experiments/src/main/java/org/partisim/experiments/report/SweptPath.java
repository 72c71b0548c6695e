package org.partisim.experiments.report;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.partisim.experiments.text.Numbers;
import org.partisim.model.profile.Quantity;

/** A swept column of the results: its short name, and how its values read. */
public final class SweptPath {
  private static final Pattern LABEL = Pattern.compile("[^\\[{]+ [^\\[{]+");
  private static final Pattern WHOLE = Pattern.compile("([1-9]\\d{3,})(/\\w+|)");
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
          "type=consumer",
          "a consumer group",
          "type=share",
          "a share group",
          "keys=none",
          "no keys",
          "keys=random",
          "random keys");

  /** Keys that mean little outside their place in a scenario. */
  private static final ImmutableMap<String, String> NAMES =
      ImmutableMap.of(
          "do", "event",
          "at", "time of the event",
          "by", "delay",
          "to", "new partition count",
          "for", "length of the pause",
          "config", "settings",
          "kafka", "Kafka version",
          "static", "static members",
          "preset", "hardware");

  private final int column;
  private final String path;
  private final String name;
  private final boolean labelled;
  private final Set<String> values = new LinkedHashSet<>();
  private final Map<String, Double> positions = new HashMap<>();
  private String unit = "";

  SweptPath(List<String> paths, int column, List<PointResult> points) {
    this.column = column;
    path = paths.get(column);
    name = shortName(paths, column);
    points.forEach(point -> values.add(valueAt(point)));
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

  /** Some paths' values in words: "6 brokers, linger.ms=20". */
  public static String describe(Map<String, String> values) {
    List<String> paths = List.copyOf(values.keySet());
    return values.entrySet().stream()
        .map(value -> phrase(shortName(paths, paths.indexOf(value.getKey())), value.getValue()))
        .collect(Collectors.joining(", "));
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

  /** As the scenario writes it. */
  String path() {
    return path;
  }

  /** What varies, in a word or two. */
  String name() {
    return NAMES.getOrDefault(name, isCount() ? section() : name);
  }

  private boolean isCount() {
    return name.endsWith(".count")
        && Splitter.on('.').splitToList(name).size() == 2
        && !name.startsWith("keys.");
  }

  /** "producers" or "topics". */
  private String section() {
    return path.substring(0, path.indexOf('.'));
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

  String valueAt(PointResult point) {
    return point.values().get(column);
  }

  double positionOf(PointResult point) {
    return requireNonNull(positions.get(valueAt(point)));
  }

  /** Whether some pairs of the two paths' values never occur, as when they are swept together. */
  boolean variesWith(SweptPath other, List<PointResult> points) {
    return equals(other)
        || combinations(List.of(this, other), points).size()
            < (long) valueCount() * other.valueCount();
  }

  /** Each combination of the paths' values that occurs, with its points. */
  static Collection<List<PointResult>> combinations(
      List<SweptPath> paths, List<PointResult> points) {
    Map<List<String>, List<PointResult>> groups = new LinkedHashMap<>();
    for (PointResult point : points) {
      List<String> combination = new ArrayList<>();
      paths.forEach(path -> combination.add(path.valueAt(point)));
      groups.computeIfAbsent(combination, unused -> new ArrayList<>()).add(point);
    }
    return groups.values();
  }

  /** The value under a heading that has the name. A map is spelt out entry by entry. */
  String cellAt(PointResult point) {
    String value = valueAt(point);
    if (FLAT_MAP.matcher(value).matches()) {
      return MAP_ENTRY
          .matcher(value)
          .results()
          .map(entry -> phrase(entry.group(1), entry.group(2)))
          .collect(Collectors.joining(", "));
    }
    Matcher whole = WHOLE.matcher(value);
    return isNumeric() && whole.matches()
        ? Numbers.whole(Double.parseDouble(whole.group(1))) + whole.group(2)
        : value;
  }

  /** The value where nothing else names it. A user's label is quoted in a sentence. */
  String phraseAt(PointResult point, boolean inSentence) {
    String cell = cellAt(point);
    if (FLAT_MAP.matcher(valueAt(point)).matches()) {
      return cell;
    }
    if (labelled) {
      return inSentence ? '"' + cell + '"' : cell;
    }
    return isCount() ? counted(cell, section()) : phrase(name, cell);
  }

  private static String counted(String number, String things) {
    return number + " " + (number.equals("1") ? things.substring(0, things.length() - 1) : things);
  }

  private static String phrase(String key, String value) {
    if (COUNTED.contains(key)) {
      return counted(value, key);
    }
    return switch (key) {
      case "kafka" -> "Kafka " + value;
      case "hardware", "preset" -> value;
      case "partition.assignment.strategy" -> "the " + value + " assignor";
      case "do" -> (value.matches("[aeiou].*") ? "an " : "a ") + value + " event";
      case "target" -> (value.matches("broker|controller") ? "the " : "") + value + " as target";
      case "rate" ->
          value.equals("max")
              ? "full speed"
              : "a load of " + value.replaceFirst("^([\\d.,]+)/", "$1 records/");
      case "replication" -> "replication " + value;
      default ->
          PHRASES.getOrDefault(
              key + "=" + value,
              NAMES.containsKey(key) ? NAMES.get(key) + " " + value : key + "=" + value);
    };
  }
}
