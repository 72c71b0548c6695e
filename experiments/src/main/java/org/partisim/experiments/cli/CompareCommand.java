package org.partisim.experiments.cli;

import com.google.common.collect.Sets;
import com.google.common.io.MoreFiles;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.compare.ChangeLimit;
import org.partisim.experiments.compare.Comparison;
import org.partisim.experiments.compare.Side;
import org.partisim.experiments.results.ResultFile;
import org.partisim.experiments.results.StoredResults;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.BundledStudies;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.sweep.Executor;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "compare",
    description = "Show what differs between two scenarios or result folders.",
    footer =
        "%nScenarios are simulated first, with the same random traffic. Sweeps are compared point by point.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CompareCommand implements Callable<Integer> {
  /** Enough for an interval that is worth reading. */
  private static final int LEAST_REPLICATIONS = 5;

  @Spec private CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "A",
      description = "A scenario, a bundled study or a result folder.")
  private String first;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "B",
      description = "Another. Default: A with the --change options.")
  private @Nullable String second;

  @Option(
      names = "--change",
      paramLabel = "PATH=VALUE",
      description = "Change one value of B only.")
  private List<String> changes = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description =
          "Change one value of both. In a result folder it chooses among the swept values.")
  private List<String> sets = new ArrayList<>();

  @Option(
      names = "--limit",
      paramLabel = "COLUMN=AMOUNT",
      description = "End with status 1 if B is worse by more, such as produce_latency_p99_ms=10%%.")
  private List<String> limits = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The folder for the page. Default: results/A-vs-B.")
  private @Nullable Path out;

  @Option(names = "--fresh", description = "Simulate again even if matching runs are saved.")
  private boolean fresh;

  @Mixin private ExecutorOptions where;

  @Mixin private FormatOption format;

  /** A side before it has results: a folder, or else a scenario to simulate. */
  private record Given(
      String name, Study study, @Nullable StoredResults stored, Map<String, String> fixed) {
    Set<String> openPaths() {
      return Sets.difference(Set.copyOf(study.sweptPaths()), fixed.keySet());
    }
  }

  @Override
  public Integer call() throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    if (second == null && changes.isEmpty()) {
      throw new BadInputException(
          "compare needs a second scenario or folder, or --change PATH=VALUE.");
    }
    List<ChangeLimit> parsed = limits.stream().map(ChangeLimit::parse).toList();
    String other = Objects.requireNonNullElse(second, first);
    Given a = open(first, first, sets, isFolder(other));
    String name =
        changes.isEmpty()
            ? other
            : (other.equals(first) ? "the same" : other) + " with " + String.join(", ", changes);
    Given b =
        open(other, name, Stream.concat(sets.stream(), changes.stream()).toList(), isFolder(first));
    if (!a.openPaths().isEmpty()
        && !b.openPaths().isEmpty()
        && !a.openPaths().equals(b.openPaths())) {
      throw Comparison.noCommonPoint(a.study, b.study);
    }
    Path folder =
        out != null
            ? out
            : Path.of(
                "results", stem(first) + "-vs-" + (second == null ? "changed" : stem(second)));
    Comparison comparison;
    try (Executor executor = where.open()) {
      comparison =
          new Comparison(
              side(a, b, executor, folder.resolve("a-" + a.study.name())),
              side(b, a, executor, folder.resolve("b-" + b.study.name())),
              parsed);
    }
    comparison.write(folder, err::println);
    format.print(comparison.answer(), comparison::data, spec.commandLine().getOut());
    err.println("For the page, open " + folder.resolve(Comparison.PAGE_FILE));
    return comparison.succeeds() ? Main.DONE : Main.NOT_MET;
  }

  /** A bundled study wins over a folder of its name that holds no results. */
  private static boolean isFolder(String given) {
    Path path = Path.of(given);
    return Files.isDirectory(path)
        && (Files.exists(path.resolve(ResultFile.SCENARIO_FILE))
            || !BundledStudies.names().contains(given));
  }

  private static String stem(String given) {
    return MoreFiles.getNameWithoutExtension(Path.of(given).toAbsolutePath().normalize());
  }

  /**
   * Opens one side.
   *
   * @param alone whether the other side is a folder too, so that no scenario takes the options
   */
  private Given open(String given, String name, List<String> options, boolean alone)
      throws IOException {
    if (!isFolder(given)) {
      Study study = Study.load(given, options, List.of());
      Side.checkSize(name, study.pointCount());
      return new Given(name, study, null, Map.of());
    }
    StoredResults stored = StoredResults.open(Path.of(given));
    Map<String, String> fixed = new LinkedHashMap<>();
    for (String option : options) {
      Optional<String> path =
          stored.study().sweptPaths().stream()
              .filter(swept -> option.startsWith(swept + "="))
              .findFirst();
      if (path.isPresent()) {
        fixed.put(path.get(), option.substring(path.get().length() + 1).strip());
      } else if (changes.contains(option) || (alone && !isSweptByEither(option))) {
        throw new BadInputException(
            "%s: %s holds results, which cannot be changed. Give its %s instead."
                .formatted(Field.quote(option), given, ResultFile.SCENARIO_FILE));
      }
    }
    return new Given(name, stored.study(), stored, fixed);
  }

  private boolean isSweptByEither(String option) throws IOException {
    for (String given : List.of(first, Objects.requireNonNullElse(second, first))) {
      if (StoredResults.open(Path.of(given)).study().sweptPaths().stream()
          .anyMatch(path -> option.startsWith(path + "="))) {
        return true;
      }
    }
    return false;
  }

  /** Simulates a scenario as often as the other side has been or will be, so that runs pair up. */
  private Side side(Given given, Given other, Executor executor, Path folder) throws IOException {
    if (given.stored != null) {
      return Side.read(given.name, given.stored, given.fixed);
    }
    int theirs = other.study.replications();
    int replications =
        other.stored != null && theirs > 1
            ? theirs
            : Ints.max(LEAST_REPLICATIONS, theirs, given.study.replications());
    boolean stated = sets.stream().anyMatch(set -> set.startsWith("replications="));
    Study study =
        stated ? given.study : given.study.with(List.of("replications=" + replications), List.of());
    where.run(executor, study, folder, fresh, spec.commandLine().getErr());
    return Side.read(given.name, new StoredResults(study, folder), Map.of());
  }
}
