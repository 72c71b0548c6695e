package org.partisim.experiments.scenario;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.Origin;
import org.partisim.experiments.scenario.tree.Section;
import org.partisim.experiments.scenario.tree.YamlReader;
import org.partisim.experiments.scenario.tree.YamlWriter;
import org.partisim.model.profile.Hardware;
import org.partisim.model.spec.ClusterSpec;

/** A hardware profile in a file of its own: a preset to start from, and the figures that differ. */
public final class ProfileFile {
  private static final Section FORMAT =
      HardwareType.section(FormatVersion.KEY, ScenarioSection.DESCRIPTION, HardwareType.PRESET);

  private ProfileFile() {}

  /**
   * Reads a profile. Without a {@code preset} it starts from the brokers' default.
   *
   * @throws BadInputException with all of the file's problems
   */
  public static Hardware read(Path file) {
    String text = TextFile.read(file);
    return BadInputException.unlessValid(
        findings -> {
          Field profile =
              Field.root(YamlReader.document(text, Origin.of(file), findings), findings);
          if (!profile.isMap()) {
            throw profile.expected("a profile, with keys such as preset and cores");
          }
          FormatVersion.check(profile);
          FORMAT.read(profile);
          return new HardwareType(ClusterSpec.DEFAULT_HARDWARE).fromPreset(profile);
        });
  }

  /** The text of a profile that {@link #read} gives back as an equal one. */
  public static String write(Hardware hardware) {
    Map<String, Node> entries = new LinkedHashMap<>();
    entries.put(FormatVersion.KEY.name(), Node.scalar(FormatVersion.KEY.byDefault()));
    entries.putAll(HardwareType.entries(hardware));
    return YamlWriter.document(Node.mapping(entries));
  }
}
