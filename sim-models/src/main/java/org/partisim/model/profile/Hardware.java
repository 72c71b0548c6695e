package org.partisim.model.profile;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/**
 * A hardware profile: a machine's figures, and what Kafka's work costs on it. Every preset shares
 * one set of software costs, which {@link Machine#CPU_SPEED} scales.
 *
 * @param name the preset that it started from
 * @param figures by {@link Figure#key}, in each {@link Quantity}'s base unit
 * @param autoDiskRates whether a broker rents only the disk throughput and IOPS that its load needs
 */
public record Hardware(String name, Map<String, Double> figures, boolean autoDiskRates) {
  /** The {@link Machine#DISK_SIZE} of a rented disk that is as large as its load needs. */
  public static final double AUTO = Double.POSITIVE_INFINITY;

  /** The figures that {@link #autoDiskRates} leaves open. */
  public static final ImmutableSet<Figure> DISK_RATES =
      ImmutableSet.of(Machine.DISK_WRITE, Machine.DISK_READ, Machine.DISK_IOPS);

  /** Every figure of a profile: the machine's, then the software costs. */
  public static final ImmutableMap<String, Figure> FIGURES =
      Stream.<Figure[]>of(
              Machine.values(),
              DataCost.values(),
              SystemCost.values(),
              ReplicaCost.values(),
              GroupCost.values(),
              ControlCost.values(),
              FootprintCost.values())
          .flatMap(Arrays::stream)
          .collect(ImmutableMap.toImmutableMap(Figure::key, figure -> figure));

  /** A plan's arithmetic reads figures too often to spell each key anew. */
  private static final ImmutableMap<Figure, String> KEYS =
      Maps.toMap(FIGURES.values(), Figure::key);

  /** Files that every preset builds on. */
  private static final ImmutableList<String> COMMON =
      ImmutableList.of(
          "machine-defaults",
          "data-costs",
          "system-costs",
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
    return Preset.names();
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
    Preset preset =
        Preset.find(name)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "no hardware preset '" + name + "'; the presets are " + presetNames()));
    Map<String, Double> figures = new LinkedHashMap<>();
    COMMON.forEach(file -> figures.putAll(FILES.computeIfAbsent(file, Hardware::read)));
    preset.figures().forEach((figure, value) -> figures.put(figure.key(), value));
    boolean rents = preset.volume().isPresent();
    if (rents) {
      figures.put(Machine.DISK_SIZE.key(), AUTO);
    }
    return new Hardware(preset.name(), figures, rents);
  }

  private static Map<String, Double> read(String file) {
    Map<String, Object> written = new Yaml().load(DataFile.text(file + ".yaml"));
    Map<String, Double> figures = new LinkedHashMap<>();
    written.forEach(
        (key, value) ->
            figures.put(
                key, requireNonNull(FIGURES.get(key), key).quantity().parse(value.toString())));
    return figures;
  }

  public double get(Figure figure) {
    String key = requireNonNull(KEYS.get(figure));
    return requireNonNull(figures.get(key), key);
  }

  /** A CPU cost in nanoseconds on one of this machine's cores. */
  public double cpuNanos(Figure cost) {
    return get(cost) / get(Machine.CPU_SPEED);
  }

  /** The provider of the preset that it started from. */
  public Provider provider() {
    return Preset.find(name).map(Preset::provider).orElse(Provider.NONE);
  }

  /**
   * What the machine can rent, at this profile's prices. It is empty if the disk is fixed: the
   * preset has local drives, or {@code disk-price} is 0.
   */
  public Optional<Volume> volume() {
    return get(Machine.DISK_PRICE) == 0
        ? Optional.empty()
        : Preset.find(name).flatMap(Preset::volume).map(volume -> volume.pricedAs(this));
  }

  public boolean hasAutoDisk() {
    return get(Machine.DISK_SIZE) == AUTO;
  }

  /** US dollars a month for a disk of a stated size, and for a volume's throughput and IOPS. */
  public double monthlyDiskPrice() {
    double bytes = get(Machine.DISK_SIZE);
    double throughput = Math.max(get(Machine.DISK_WRITE), get(Machine.DISK_READ));
    return volume()
        .map(volume -> volume.monthlyPrice(bytes, throughput, get(Machine.DISK_IOPS)))
        .orElse(bytes / 1e9 * get(Machine.DISK_PRICE));
  }

  /**
   * This profile with one figure changed. Another sustained rate describes another link or disk, so
   * it also takes away the burst rate, which can be set again afterwards. A disk whose size or any
   * rate is stated keeps the rates that it has.
   */
  public Hardware with(Figure figure, double value) {
    if (figure == Machine.DISK_SIZE
        && value == AUTO
        && Preset.find(name).flatMap(Preset::volume).isEmpty()) {
      return this;
    }
    boolean stated = DISK_RATES.contains(figure) || (figure == Machine.DISK_SIZE && value != AUTO);
    if (value == get(figure)) {
      return new Hardware(name, figures, autoDiskRates && !stated);
    }
    Map<String, Double> changed = new LinkedHashMap<>(figures);
    changed.put(figure.key(), value);
    if (figure == Machine.NETWORK) {
      changed.put(Machine.NETWORK_BURST.key(), 0.0);
    } else if (figure == Machine.DISK_WRITE) {
      changed.put(Machine.DISK_BURST.key(), 0.0);
    }
    return new Hardware(name, changed, autoDiskRates && !stated);
  }

  /** A broker's heap: as stated, or else Kafka's usual 6 GiB, but a quarter of a small machine. */
  public double heapBytes() {
    double stated = get(Machine.HEAP);
    return stated > 0
        ? Math.min(stated, get(Machine.MEMORY))
        : Math.min(6 * 0x1p30, get(Machine.MEMORY) / 4);
  }
}
