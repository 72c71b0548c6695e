package org.partisim.model.profile;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/**
 * A hardware profile: a machine's figures, and what Kafka's work costs on it. Every preset shares
 * one set of software costs, which {@link Machine#CPU_SPEED} scales.
 *
 * @param name the preset that it started from
 * @param figures by {@link Figure#key}, in each {@link Quantity}'s base unit
 */
public record Hardware(String name, Map<String, Double> figures) {
  /** Every figure of a profile: the machine's, then the software costs. */
  public static final ImmutableMap<String, Figure> FIGURES =
      Stream.<Figure[]>of(
              Machine.values(),
              DataCost.values(),
              ReplicaCost.values(),
              GroupCost.values(),
              ControlCost.values(),
              FootprintCost.values())
          .flatMap(Arrays::stream)
          .collect(ImmutableMap.toImmutableMap(Figure::key, figure -> figure));

  /** Files that every preset builds on. */
  private static final ImmutableList<String> COMMON =
      ImmutableList.of(
          "machine-defaults",
          "data-costs",
          "replica-costs",
          "group-costs",
          "control-costs",
          "footprint-costs");

  private static final Map<String, Hardware> LOADED = new ConcurrentHashMap<>();
  private static final Map<String, Map<String, Double>> FILES = new ConcurrentHashMap<>();

  public Hardware {
    figures = ImmutableMap.copyOf(figures);
  }

  public static List<String> presetNames() {
    return resource("presets.txt").lines().toList();
  }

  /**
   * A bundled profile.
   *
   * @throws IllegalArgumentException listing the presets, if there is none of that name
   */
  public static Hardware preset(String name) {
    return LOADED.computeIfAbsent(name, Hardware::load);
  }

  private static Hardware load(String name) {
    checkArgument(
        presetNames().contains(name),
        "no hardware preset '%s'; the presets are %s",
        name,
        presetNames());
    Map<String, Double> figures = new LinkedHashMap<>();
    COMMON.forEach(file -> figures.putAll(FILES.computeIfAbsent(file, Hardware::read)));
    figures.putAll(read(name));
    return new Hardware(name, figures);
  }

  private static Map<String, Double> read(String file) {
    Map<String, Object> written = new Yaml().load(resource(file + ".yaml"));
    Map<String, Double> figures = new LinkedHashMap<>();
    written.forEach(
        (key, value) ->
            figures.put(
                key, requireNonNull(FIGURES.get(key), key).quantity().parse(value.toString())));
    return figures;
  }

  private static String resource(String name) {
    try {
      return Resources.toString(Resources.getResource(Hardware.class, name), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public double get(Figure figure) {
    return requireNonNull(figures.get(figure.key()), figure.key());
  }

  /** A CPU cost in nanoseconds on one of this machine's cores. */
  public double cpuNanos(Figure cost) {
    return get(cost) / get(Machine.CPU_SPEED);
  }

  public Hardware with(Figure figure, double value) {
    Map<String, Double> changed = new LinkedHashMap<>(figures);
    changed.put(figure.key(), value);
    return new Hardware(name, changed);
  }
}
