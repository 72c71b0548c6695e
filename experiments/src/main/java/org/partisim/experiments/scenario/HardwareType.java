package org.partisim.experiments.scenario;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Nearest;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.profile.Figure;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.profile.Preset;

/** A machine: a preset's name, a profile file, or either with some figures changed. */
record HardwareType(String defaultPreset) implements Type<Hardware> {
  static final String SCHEMA_NAME = "hardware";
  static final Key<String> PRESET =
      Key.optional("preset", Types.TEXT, "The bundled machine that this one starts from.");
  private static final Key<String> PROFILE =
      Key.optional("profile", Types.TEXT, "The profile file that it starts from.").unsweepable();

  /** Presets have dots in their names too, so a file needs a folder or one of these endings. */
  private static final Pattern FILE_NAME =
      Pattern.compile("(?i).*([/\\\\].*|\\.(ya?ml|json|txt|profile))");

  /** Figures that others are divided by. */
  private static final ImmutableSet<Figure> POSITIVE =
      ImmutableSet.of(
          Machine.CORES,
          Machine.CPU_SPEED,
          Machine.MEMORY,
          Machine.NETWORK,
          Machine.DISK_WRITE,
          Machine.DISK_READ,
          Machine.DISK_IOPS,
          Machine.DISK_SIZE);

  private static final ImmutableMap<Figure, Key<Double>> FIGURES =
      Maps.toMap(Hardware.FIGURES.values(), HardwareType::key);
  static final Section SECTION = section(PRESET, PROFILE);

  private static Key<Double> key(Figure figure) {
    double least = POSITIVE.contains(figure) ? 0.001 : 0;
    double most = figure == Machine.CORES ? 4096 : 1e18;
    Amount amount = new Amount(figure.quantity(), least, most);
    return Key.optional(
        figure.key(),
        figure == Machine.DISK_SIZE ? new DiskSizeType(amount) : amount,
        figure.meaning());
  }

  /** A section of these keys and every figure. */
  static Section section(Key<?>... others) {
    return new Section(
        ImmutableList.<Key<?>>builder().add(others).addAll(FIGURES.values()).build());
  }

  static Key<Hardware> key(String name, String defaultPreset, String meaning) {
    return Key.of(name, new HardwareType(defaultPreset), defaultPreset, meaning);
  }

  @Override
  public String expected() {
    return "a preset, a profile file or a map";
  }

  @Override
  public Map<String, Node> asMap(Node node) {
    if (node instanceof Node.Scalar name) {
      return Map.of((FILE_NAME.matcher(name.text()).matches() ? PROFILE : PRESET).name(), node);
    }
    return node.entries();
  }

  @Override
  public Hardware read(Field written) {
    if (!written.isText() && !written.isMap()) {
      throw written.expected(expected());
    }
    Field field = written.holding(written.node().withEntries(asMap(written.node())));
    SECTION.read(field);
    if (!field.has(PROFILE)) {
      return fromPreset(field);
    }
    if (field.has(PRESET)) {
      throw field.invalid("start from a preset or from a profile, not both");
    }
    return changed(TextFile.namedBy(field.at(PROFILE), ProfileFile::read), field);
  }

  /** The machine in a map whose keys have been checked. */
  Hardware fromPreset(Field field) {
    String name = field.stated(PRESET).orElse(defaultPreset);
    if (Preset.find(name).isEmpty()) {
      throw field
          .at(PRESET)
          .invalid(
              "unknown preset "
                  + Field.quote(name)
                  + "; "
                  + Nearest.hint(name, Hardware.presetNames()));
    }
    return changed(Hardware.preset(name), field);
  }

  private static Hardware changed(Hardware base, Field field) {
    Hardware hardware = base;
    for (Map.Entry<Figure, Key<Double>> figure : FIGURES.entrySet()) {
      Optional<Double> stated = field.stated(figure.getValue());
      if (stated.isPresent()) {
        hardware = hardware.with(figure.getKey(), stated.get());
      }
    }
    return hardware;
  }

  /** The preset, the machine's figures, and the software costs that differ from the preset's. */
  static Map<String, Node> entries(Hardware hardware) {
    Hardware preset = Hardware.preset(hardware.name());
    Map<String, Node> entries = new LinkedHashMap<>();
    entries.put(PRESET.name(), Node.scalar(hardware.name()));
    for (Figure figure : FIGURES.keySet()) {
      boolean open = hardware.autoDiskRates() && Hardware.DISK_RATES.contains(figure);
      if (figure == Machine.DISK_SIZE && hardware.hasAutoDisk()) {
        entries.put(figure.key(), Node.scalar(DiskSizeType.AUTO));
      } else if ((figure instanceof Machine && !open)
          || hardware.get(figure) != preset.get(figure)) {
        entries.put(figure.key(), Node.scalar(figure.quantity().format(hardware.get(figure))));
      }
    }
    return entries;
  }

  @Override
  public Node resolve(Field field, Resolution resolution) {
    boolean followsPreset =
        !resolution.withDefaults() || resolution.sweptKeys().contains(PRESET.name());
    return followsPreset && !asMap(field.node()).containsKey(PROFILE.name())
        ? field.node()
        : Node.mapping(entries(field.as(this)));
  }

  @Override
  public Step step(Field field, String path) {
    return SECTION.step(field, path);
  }

  @Override
  public Map<String, Object> schema() {
    return Schemas.shared(SCHEMA_NAME);
  }
}
