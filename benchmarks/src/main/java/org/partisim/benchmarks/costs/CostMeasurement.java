package org.partisim.benchmarks.costs;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.partisim.benchmarks.Choice;
import org.partisim.model.profile.Quantity;

/** Runs {@link CostBenchmark}, and prints the figures as the lines of a costs file. */
public final class CostMeasurement {
  private static final String FILE = "docs/measurements/kafka-costs.csv";

  /** The options of Kafka's start script, with a heap that holds two brokers. */
  private static final List<String> JVM_OPTIONS =
      List.of(
          "-Xms2g",
          "-Xmx2g",
          "-XX:+AlwaysPreTouch",
          "-XX:+UseG1GC",
          "-XX:MaxGCPauseMillis=20",
          "-XX:InitiatingHeapOccupancyPercent=35",
          "-XX:MaxInlineLevel=15");

  private CostMeasurement() {}

  /** Measures the named subjects. With no names it measures all, and renews the file in docs. */
  public static void print(Path root, List<String> names, PrintStream out)
      throws RunnerException, IOException {
    List<Subject> all = List.of(Subject.values());
    List<Subject> subjects =
        names.isEmpty()
            ? all
            : names.stream().map(name -> Choice.named(name, all, Subject::key)).toList();
    List<List<?>> rows = new ArrayList<>();
    for (Subject subject : subjects) {
      rows.addAll(report(subject, run(subject), out));
    }
    if (names.isEmpty()) {
      CSVFormat format = CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();
      try (CSVPrinter csv = new CSVPrinter(Files.newBufferedWriter(root.resolve(FILE)), format)) {
        csv.printRecord("figure", "value", "unit", "error", "bytes_allocated", "class", "meaning");
        csv.printRecords(rows);
      }
    }
  }

  private static RunResult run(Subject subject) throws RunnerException {
    return new Runner(
            new OptionsBuilder()
                .include(CostBenchmark.class.getName())
                .param("subject", subject.name())
                .addProfiler(CostBenchmark.Fitter.class.getName())
                .forks(2)
                .jvmArgs(JVM_OPTIONS.toArray(String[]::new))
                .warmupIterations(1)
                .warmupTime(TimeValue.seconds(subject.warmUpSeconds))
                .measurementIterations(4)
                .measurementTime(TimeValue.seconds(subject.iterationSeconds))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build())
        .runSingle();
  }

  /** Prints a subject's lines and returns its rows. An error is half a 95% confidence interval. */
  private static List<List<?>> report(Subject subject, RunResult run, PrintStream out) {
    Result<?> allocation = result(run, CostBenchmark.ALLOCATION);
    out.printf(
        Locale.ROOT,
        "# %s: steps lie about %.0f%% from the fit, and allocate %s per CPU-second.%n",
        subject.key(),
        100 * result(run, CostBenchmark.MISFIT).getScore(),
        Quantity.BYTES.format(rounded(allocation.getScore(), 2).doubleValue()));
    List<List<?>> rows = new ArrayList<>();
    for (Cost cost : Cost.values()) {
      if (run.getSecondaryResults().containsKey(cost.key())) {
        Result<?> nanos = result(run, cost.key());
        long bytes = Math.round(result(run, cost.key() + CostBenchmark.BYTES_SUFFIX).getScore());
        out.printf(
            "%-36s # measured: %s, within %s%n",
            cost.key() + ": " + time(nanos.getScore(), 3), cost.timedClass, time(error(nanos), 2));
        rows.add(row(cost.key(), nanos, bytes, cost.timedClass, cost.meaning));
      }
    }
    rows.add(
        row(
            subject.key() + "-allocation",
            allocation,
            "",
            "",
            "bytes allocated per CPU-second, over this mix of steps"));
    return rows;
  }

  private static List<?> row(
      String figure, Result<?> result, Object bytes, String timedClass, String meaning) {
    return List.of(
        figure,
        rounded(result.getScore(), 3).toPlainString(),
        result.getScoreUnit(),
        rounded(error(result), 2).toPlainString(),
        bytes,
        timedClass,
        meaning);
  }

  private static Result<?> result(RunResult run, String label) {
    return requireNonNull(run.getSecondaryResults().get(label), label);
  }

  private static double error(Result<?> result) {
    return result.getStatistics().getMeanErrorAt(0.95);
  }

  private static String time(double nanos, int digits) {
    BigDecimal value = rounded(nanos, digits);
    return nanos < 1e3
        ? value.toPlainString() + "ns"
        : value.movePointLeft(3).stripTrailingZeros().toPlainString() + "us";
  }

  private static BigDecimal rounded(double value, int digits) {
    return new BigDecimal(value, new MathContext(digits));
  }
}
