package org.partisim.experiments.calibrate;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.partisim.experiments.importer.BenchmarkResult;
import org.partisim.experiments.importer.PerfTest;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Goal;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.scenario.Table;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Nearest;
import org.partisim.experiments.sweep.Run;
import org.partisim.experiments.validation.ReferenceCase;
import org.partisim.model.profile.Quantity;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.Scenario;

/** Gathers measurements from the user's files, or from the bundled reference cases. */
public final class Measurements {
  private static final ImmutableMap<String, Metric> METRICS =
      Maps.uniqueIndex(List.of(Metric.values()), Metric::column);
  private static final ImmutableSet<String> TOP_LEVEL_PATHS =
      ImmutableSet.of("duration", "warmup", "seed", "replications");
  private static final Pattern REMARK =
      Pattern.compile(
          "|notes?|comments?|label|name|date|time|run|trial|replication|bottleneck|notices|error|fitted|(steady|settled)_.*|.*_ci95");

  private Measurements() {}

  /** Reads tables and saved benchmark runs, each measured on this scenario, and holds some out. */
  public static List<Measurement> read(List<Path> files, Study study, Consumer<String> warnings) {
    List<Measurement> all = new ArrayList<>();
    boolean chosen = false;
    for (Path file : files) {
      List<PerfTest> tests = PerfTest.read(file);
      for (int i = 0; i < tests.size(); i++) {
        all.addAll(
            PerfTestMeasurements.of(
                file.getFileName() + (tests.size() > 1 ? " run " + (i + 1) : ""),
                tests.get(i),
                runs(study),
                warnings));
      }
      List<BenchmarkResult> results = tests.isEmpty() ? BenchmarkResult.read(file) : List.of();
      for (BenchmarkResult result : results) {
        all.addAll(
            BenchmarkMeasurements.of(
                String.valueOf(file.getFileName()), result, runs(study), warnings));
      }
      if (tests.isEmpty() && results.isEmpty()) {
        Table table = Table.read(file);
        chosen |= table.column("fitted") >= 0;
        List<Measurement> rows = read(table, String.valueOf(file.getFileName()), study);
        if (!rows.isEmpty() && rows.stream().allMatch(Measurement::heldOut) && files.size() == 1) {
          throw table.problem("every measurement is held out: none has yes in its fitted column");
        }
        all.addAll(rows);
      }
    }
    return chosen ? all : Measurement.holdSomeOut(all);
  }

  private static List<Measurement> read(Table table, String name, Study study) {
    Map<Metric, Integer> metrics = new EnumMap<>(Metric.class);
    METRICS.forEach((column, metric) -> metrics.put(metric, table.column(column)));
    metrics.values().removeIf(column -> column < 0);
    Map<Integer, String> paths = paths(table, metrics.values());
    if (metrics.isEmpty()) {
      throw table.problem(
          "expected a header with a result's name, such as produced_records_per_s, the output of kafka-producer-perf-test, or an OpenMessaging result");
    }
    List<Measurement> measurements = new ArrayList<>();
    for (Table.Row row : table.rows()) {
      List<String> sets =
          paths.entrySet().stream()
              .filter(path -> !row.cell(path.getKey()).isEmpty())
              .map(
                  path ->
                      path.getValue()
                          + "="
                          + withUnit(row.cell(path.getKey()), table.unit(path.getKey())))
              .toList();
      List<Scenario> runs;
      try {
        runs = runs(study.with(sets, List.of()));
      } catch (BadInputException e) {
        throw table.problem(
            "line " + row.line() + ": " + String.valueOf(e.getMessage()).replace("--set: ", ""));
      }
      boolean heldOut = isHeldOut(table, row);
      metrics.forEach(
          (metric, column) -> {
            double value = table.number(row, column, unit -> unitSize(metric, unit));
            if (value < 0) {
              throw table.problem(row, column, "expected 0 or more");
            }
            if (value > 0) {
              measurements.add(
                  new Measurement(name + ":" + row.line(), runs, metric, value, heldOut));
            }
          });
    }
    return measurements;
  }

  /** A plain number takes the unit of its column. */
  private static String withUnit(String cell, String unit) {
    return Quantity.NUMBER.tryParse(cell).isPresent() ? cell + unit : cell;
  }

  /** What one of a unit is in the metric's own. */
  private static Optional<Double> unitSize(Metric metric, String unit) {
    if ((metric.column() + "_").contains("_" + unit.toLowerCase(Locale.ROOT) + "_")) {
      return Optional.of(1.0);
    }
    return unit.equals("%") ? Optional.of(0.01) : Goal.inColumnUnit(metric.column(), "1" + unit);
  }

  /** The columns that change the scenario. */
  private static Map<Integer, String> paths(Table table, Collection<Integer> metricColumns) {
    Map<Integer, String> paths = new TreeMap<>();
    for (int column = 0; column < table.header().size(); column++) {
      String name = table.name(column);
      String lower = name.toLowerCase(Locale.ROOT);
      if (metricColumns.contains(column) || REMARK.matcher(lower).matches()) {
        continue;
      }
      if (!name.contains(".") && !TOP_LEVEL_PATHS.contains(lower)) {
        checkIsRemark(table, column);
        continue;
      }
      // A header in capitals says nothing about the case of the names in it.
      paths.put(column, name.equals(name.toUpperCase(Locale.ROOT)) ? lower : name);
    }
    return paths;
  }

  /**
   * Words and dates are passed over. Numbers under an unknown name are likely a misspelt result or
   * a setting that was varied, and a fit without them would be wrong.
   */
  private static void checkIsRemark(Table table, int column) {
    String name = table.name(column);
    if (table.rows().stream().anyMatch(row -> isAmount(row.cell(column)))) {
      throw table.problem(
          "column "
              + (column + 1)
              + ", "
              + Field.quote(name)
              + ", holds figures but is neither a scenario's path, such as topics.orders.partitions, nor a result. To pass it over, call it note; "
              + Nearest.hint(name, METRICS.keySet()));
    }
  }

  private static boolean isAmount(String cell) {
    return Stream.of(Quantity.values())
        .anyMatch(kind -> kind.tryParse(cell.replace(",", "")).isPresent());
  }

  private static boolean isHeldOut(Table table, Table.Row row) {
    int column = table.column("fitted");
    return switch (row.cell(column).toLowerCase(Locale.ROOT)) {
      case "", "yes", "y", "true", "1" -> false;
      case "no", "n", "false", "0" -> true;
      default -> throw table.problem(row, column, "expected yes or no");
    };
  }

  /**
   * The measured reference cases of some groups. Those that validation holds out stay so.
   *
   * @param sets changes to every scenario, after the case's own
   */
  public static List<Measurement> reference(List<String> groups, List<String> sets) {
    return ReferenceCase.inGroups(groups).stream()
        .filter(each -> each.measured() > 0 && METRICS.containsKey(each.metric()))
        .map(
            each ->
                new Measurement(
                    each.scenario() + " " + String.join(" ", each.sets()),
                    runs(each.study().with(sets, List.of())),
                    requireNonNull(METRICS.get(each.metric())),
                    each.measured(),
                    !each.mayBeFitted()))
        .toList();
  }

  /** The study's replications, with the seeds that {@code run} gives them. */
  private static List<Scenario> runs(Study study) {
    if (study.pointCount() > 1) {
      throw new BadInputException(
          "the scenario sweeps "
              + String.join(", ", study.sweptPaths())
              + "; say which value was measured, in a column or with --set");
    }
    Scenario scenario = study.point(0).scenario();
    return Run.range(0, 1, study.replications()).stream()
        .map(run -> scenario.withSeed(run.seed(scenario.seed())))
        .toList();
  }

  /** Those of these results; all if none is named. */
  public static List<Measurement> only(List<String> metrics, List<Measurement> all) {
    for (String metric : metrics) {
      if (!METRICS.containsKey(metric)) {
        throw new BadInputException(
            "--metric " + metric + ": no such result; " + Nearest.hint(metric, METRICS.keySet()));
      }
    }
    List<Measurement> chosen =
        all.stream()
            .filter(each -> metrics.isEmpty() || metrics.contains(each.metric().column()))
            .toList();
    if (chosen.isEmpty()) {
      throw new BadInputException("there is no measurement above 0 to fit to");
    }
    return chosen;
  }
}
