package org.partisim.experiments.scenario;

import com.google.common.base.Suppliers;
import com.google.common.io.MoreFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Findings;
import org.partisim.experiments.scenario.tree.KeyPath;
import org.partisim.experiments.scenario.tree.Nearest;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.Origin;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.YamlReader;
import org.partisim.experiments.scenario.tree.YamlWriter;
import org.partisim.model.spec.Scenario;

/**
 * A scenario file with its sweep and goals. Every point has been checked by the time that one
 * exists. It is immutable, and safe to share between threads.
 */
public final class Study {
  private final String name;
  private final Node document;
  private final Sweep sweep;
  private final List<String> notices;

  /** Asked for again and again, and a cluster of many topics takes a while to build. */
  private final Supplier<Point> first = Suppliers.memoize(() -> build(0));

  private Study(String name, Node document, Sweep sweep, List<String> notices) {
    this.name = name;
    this.document = document;
    this.sweep = sweep;
    this.notices = notices;
  }

  /**
   * Reads a file or, if there is none of that name, a bundled study.
   *
   * @param sets each {@code PATH=VALUE}; a swept path that is set is no longer swept
   * @param sweeps each {@code PATH=A,B,C}
   * @throws BadInputException with everything that is wrong, a problem a line
   */
  public static Study load(String fileOrBundledName, List<String> sets, List<String> sweeps) {
    Path file = Path.of(fileOrBundledName);
    if (!Files.exists(file) || Files.isDirectory(file)) {
      List<String> bundled = BundledStudies.names();
      if (bundled.contains(fileOrBundledName)) {
        return read(
            fileOrBundledName,
            BundledStudies.text(fileOrBundledName),
            Origin.named(fileOrBundledName),
            sets,
            sweeps);
      }
      if (fileOrBundledName.matches("[\\w-]*")) {
        throw new BadInputException(
            "there is no file or bundled study "
                + Field.quote(fileOrBundledName)
                + "; "
                + Nearest.hint(fileOrBundledName, bundled));
      }
    }
    return read(
        MoreFiles.getNameWithoutExtension(file),
        TextFile.read(file),
        Origin.of(file),
        sets,
        sweeps);
  }

  /** Reads a scenario's text, whose file names are relative to the working directory. */
  public static Study parse(String name, String yamlText, List<String> sets) {
    return read(name, yamlText, Origin.named(name), sets, List.of());
  }

  private static Study read(
      String name, String text, Origin origin, List<String> sets, List<String> sweeps) {
    return BadInputException.unlessValid(
        findings -> {
          Field scenario = Field.root(YamlReader.document(text, origin, findings), findings);
          if (!scenario.isMap()) {
            throw scenario.invalid(
                "expected a scenario, with the keys cluster and topics; 'partisim init' prints one");
          }
          FormatVersion.check(scenario);
          return checked(name, scenario.node(), sets, sweeps, findings);
        });
  }

  private static Study checked(
      String name, Node document, List<String> sets, List<String> sweeps, Findings findings) {
    Overrides changed = new Overrides(document, sets, sweeps, findings);
    SweepCheck.run(changed.document(), changed.sweep(), findings);
    return new Study(name, changed.document(), changed.sweep(), findings.notices());
  }

  /** This study with further overrides, as {@link #load} takes them. */
  public Study with(List<String> sets, List<String> sweeps) {
    return BadInputException.unlessValid(
        findings -> checked(name, withSweep(document, sweep), sets, sweeps, findings));
  }

  private static Node withSweep(Node document, Sweep sweep) {
    Map<String, Node> entries = new LinkedHashMap<>(document.entries());
    entries.compute(
        ScenarioSection.SWEEP.name(),
        (key, old) -> sweep.paths().isEmpty() ? null : sweep.written());
    return document.withEntries(entries);
  }

  private static Field root(Node document) {
    return Field.root(document, new Findings());
  }

  /** The file's name without its extension, or the bundled study's. */
  public String name() {
    return name;
  }

  /** What the study asks; empty if it doesn't say. */
  public String description() {
    return root(document).stated(ScenarioSection.DESCRIPTION).orElse("");
  }

  public List<String> sweptPaths() {
    return sweep.paths().stream().map(KeyPath::text).toList();
  }

  /** At least 1. */
  public int pointCount() {
    return (int) sweep.size();
  }

  /** Builds one point, numbered from 0. The first swept path varies slowest. */
  public Point point(int index) {
    return index == 0 ? first.get() : build(index);
  }

  private Point build(int index) {
    Scenario scenario = ScenarioSection.spec(root(documentAt(index)));
    return new Point(index, sweptPaths(), sweep.labels(index), scenario);
  }

  /** The swept values of one point, without building it. */
  public List<String> values(int index) {
    return sweep.labels(Objects.checkIndex(index, pointCount()));
  }

  /** The study of one point alone, with no sweep. */
  public Study only(int index) {
    return BadInputException.unlessValid(
        findings ->
            checked(
                name, withSweep(documentAt(index), Sweep.NONE), List.of(), List.of(), findings));
  }

  private Node documentAt(int index) {
    return sweep.apply(document, Objects.checkIndex(index, pointCount()), new Findings());
  }

  /** Every value of one point by its path, with the defaults filled in. */
  public Map<String, String> inputs(int index) {
    Field point = root(withSweep(documentAt(index), Sweep.NONE));
    return Inputs.of(ScenarioSection.SECTION.resolve(point, new Type.Resolution(true, Set.of())));
  }

  /** How far into its shapes a point's run starts. It is empty for their busiest stretch. */
  public OptionalLong startNanos(int index) {
    return root(documentAt(index)).get(StartType.KEY);
  }

  public int replications() {
    return root(document).get(ScenarioSection.REPLICATIONS);
  }

  public List<Goal> goals() {
    return root(document).get(ScenarioSection.GOALS);
  }

  /** The result columns that the study wants charted first; may be empty. */
  public List<Column> charts() {
    return root(document).stated(ScenarioSection.CHARTS).orElse(List.of());
  }

  /** What the scenario states that has no effect, such as settings that aren't modelled. */
  public List<String> notices() {
    return notices;
  }

  /**
   * The study as a file that needs no other, and reads back with equal points. Defaults are filled
   * in, unless they vary over the sweep. Kafka's own defaults follow as comments, because stating
   * one can change its meaning.
   */
  public String toYaml() {
    Set<String> sweptKeys =
        sweep.paths().stream().map(KeyPath::lastKey).collect(Collectors.toSet());
    Field scenario = root(withSweep(document, sweep.resolve(root(document))));
    KafkaDefaults defaults = new KafkaDefaults();
    IntStream.range(0, pointCount()).forEach(index -> defaults.add(root(documentAt(index))));
    return YamlWriter.document(
            ScenarioSection.SECTION.resolve(scenario, new Type.Resolution(true, sweptKeys)))
        + defaults.comments();
  }
}
