package org.partisim.model.profile;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A machine of the bundled table, {@code machines.txt}, as its provider lists it. */
public final class Preset {
  private static final Map<String, SourcedRow> MACHINES = SourcedRow.table("machines.txt");
  private static final Map<String, SourcedRow> VOLUMES = SourcedRow.table("volumes.txt");

  private final SourcedRow row;
  private final @Nullable SourcedRow volumeRow;

  private Preset(SourcedRow row) {
    this.row = row;
    volumeRow = VOLUMES.get(row.cells().get("volume"));
  }

  public static List<String> names() {
    return MACHINES.values().stream().map(SourcedRow::name).toList();
  }

  public static List<Preset> all() {
    return MACHINES.values().stream().map(Preset::new).toList();
  }

  /** The machine of that name, in any letter case. */
  public static Optional<Preset> find(String name) {
    return Optional.ofNullable(MACHINES.get(name.toLowerCase(Locale.ROOT))).map(Preset::new);
  }

  public String name() {
    return row.name();
  }

  /** The series that it is one size of, such as {@code m7g}. */
  public String family() {
    return row.cell("family");
  }

  public Provider provider() {
    return Provider.valueOf(row.cell("provider").toUpperCase(Locale.ROOT));
  }

  /** What the machine can rent, at list prices. It is empty for a machine with local drives. */
  public Optional<Volume> volume() {
    if (volumeRow == null) {
      return Optional.empty();
    }
    Map<String, String> cells = volumeRow.cells();
    Volume volume =
        new Volume(
            volumeRow.name(),
            offer(cells, "size", Quantity.BYTES, Machine.DISK_PRICE),
            offer(cells, "throughput", Quantity.BYTE_RATE, Machine.DISK_THROUGHPUT_PRICE),
            offer(cells, "iops", Quantity.NUMBER, Machine.DISK_IOPS_PRICE));
    return Optional.of(volume.limitedTo(listed(Machine.DISK_WRITE), listed(Machine.DISK_IOPS)));
  }

  private static Volume.Offer offer(
      Map<String, String> cells, String what, Quantity quantity, Machine price) {
    return new Volume.Offer(
        quantity.parse(cells.getOrDefault("included-" + what, "0")),
        quantity.parse(requireNonNull(cells.get("most-" + what))),
        Double.parseDouble(requireNonNull(cells.get(price.key()))));
  }

  private double listed(Machine figure) {
    return figure.quantity().parse(row.cell(figure.key()));
  }

  /** The machine's figures, with the volume that it usually has. Others keep their defaults. */
  Map<Machine, Double> figures() {
    Map<Machine, Double> figures = new EnumMap<>(Machine.class);
    Map<String, String> cells = row.cells();
    if (volumeRow != null) {
      cells.putAll(volumeRow.cells());
    }
    for (Machine figure : Machine.values()) {
      String cell = cells.get(figure.key());
      if (cell != null) {
        figures.put(figure, figure.quantity().parse(cell));
      }
    }
    String usual = cells.get("usual-throughput");
    if (usual != null) {
      Volume volume = volume().orElseThrow();
      double throughput = Math.min(Quantity.BYTE_RATE.parse(usual), volume.throughput().most());
      figures.put(Machine.DISK_WRITE, throughput);
      figures.put(Machine.DISK_READ, throughput);
      figures.put(Machine.DISK_IOPS, volume.iopsFor(throughput));
    }
    return figures;
  }

  /**
   * A figure as the tables give it.
   *
   * @param of the name of the machine or of its volume
   * @param source the {@link Citation#name}
   */
  public record Entry(String of, String key, String value, String source) {}

  /** The entries of the machine's row, and then those of its volume's. */
  public List<Entry> entries() {
    return (volumeRow == null ? List.of(row) : List.of(row, volumeRow))
        .stream().flatMap(each -> entries(each).stream()).toList();
  }

  private static List<Entry> entries(SourcedRow row) {
    Map<String, String> sources = row.sources();
    Map<String, String> figures = row.cells();
    figures.keySet().removeAll(List.of("name", "family", "provider", "volume"));
    return figures.entrySet().stream()
        .map(
            cell ->
                new Entry(
                    row.name(),
                    cell.getKey(),
                    cell.getValue(),
                    requireNonNull(sources.get(cell.getKey()), cell.getKey())))
        .toList();
  }
}
