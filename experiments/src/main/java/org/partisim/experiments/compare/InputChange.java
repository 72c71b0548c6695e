package org.partisim.experiments.compare;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.partisim.model.profile.Figure;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Quantity;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;

/**
 * An input that differs between the two designs.
 *
 * @param path as {@code --set} takes it
 */
record InputChange(String path, String a, String b) {
  /** These describe the study, and not the cluster or its load. */
  private static final Pattern IGNORED = Pattern.compile("version|description|replications|charts");

  private static final int LONGEST_VALUE = 60;

  static List<InputChange> between(Side.Chosen a, Side.Chosen b) {
    Map<String, String> before = a.inputs();
    Map<String, String> after = b.inputs();
    List<InputChange> changes = new ArrayList<>();
    Set<String> inA = entries(a.scenario());
    Set<String> inB = entries(b.scenario());
    Set<String> unmatched = Sets.symmetricDifference(inA, inB);
    for (String entry : unmatched) {
      changes.add(
          new InputChange(
              entry,
              inA.contains(entry) ? "present" : "absent",
              inB.contains(entry) ? "present" : "absent"));
    }
    boolean shaped =
        Stream.of(a, b)
            .flatMap(side -> side.scenario().producers().stream())
            .anyMatch(producer -> !(producer.rate() instanceof Rate.Constant));
    for (String path : Sets.union(before.keySet(), after.keySet())) {
      if (!isSame(before.get(path), after.get(path))
          && !IGNORED.matcher(path).matches()
          && (shaped || !path.equals("start"))
          && !isOfAny(path, unmatched)
          && !(followsPreset(path, before) && followsPreset(path, after))) {
        changes.add(new InputChange(path, shown(path, before), shown(path, after)));
      }
    }
    return changes;
  }

  private static Set<String> entries(Scenario scenario) {
    Set<String> entries = new LinkedHashSet<>();
    scenario.topics().forEach(topic -> entries.add("topics." + topic.name()));
    scenario.producers().forEach(producer -> entries.add("producers." + producer.name()));
    scenario.groups().forEach(group -> entries.add("groups." + group.name()));
    scenario.events().forEach(event -> entries.add("events." + event.name()));
    return entries;
  }

  private static boolean isOfAny(String path, Set<String> entries) {
    for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
      if (entries.contains(path.substring(0, dot))) {
        return true;
      }
    }
    return false;
  }

  /** 60s and 1min are the same input. */
  private static boolean isSame(@Nullable String one, @Nullable String other) {
    if (one == null || other == null || one.equals(other)) {
      return Objects.equals(one, other);
    }
    return Quantity.unitOf(one).filter(unit -> !unit.isEmpty()).isPresent()
        && Stream.of(Quantity.values())
            .anyMatch(
                quantity ->
                    quantity.tryParse(one).isPresent()
                        && quantity.tryParse(one).equals(quantity.tryParse(other)));
  }

  /** Another machine has other figures, which its name already says. */
  private static boolean followsPreset(String path, Map<String, String> inputs) {
    int dot = path.lastIndexOf('.');
    Figure figure = Hardware.FIGURES.get(path.substring(dot + 1));
    String preset = inputs.get(path.substring(0, dot + 1) + "preset");
    if (figure == null || preset == null) {
      return false;
    }
    String value = inputs.get(path);
    double listed = Hardware.preset(preset).get(figure);
    return value == null || figure.quantity().tryParse(value).orElse(Hardware.AUTO) == listed;
  }

  private static String shown(String path, Map<String, String> inputs) {
    String absent = path.contains(".config.") ? "Kafka's default" : "not set";
    return Ascii.truncate(inputs.getOrDefault(path, absent), LONGEST_VALUE, "...");
  }
}
