package org.partisim.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;
import org.partisim.benchmarks.costs.CostMeasurement;
import org.partisim.benchmarks.kernel.KernelComparison;

/** The program behind {@code benchmarks/compare}. */
public final class Compare {
  private static final String USAGE =
      """
      Usage: benchmarks/compare kernel [LOAD]...   the kernel beside its peers
             benchmarks/compare models [CASE]...   whole commands, beside release 1.0.0
             benchmarks/compare costs [PART]...    Kafka's own classes, as lines of a costs file
             benchmarks/compare jmh [OPTION]...    any benchmark, with JMH's own options""";

  private Compare() {}

  /** Takes the project's folder, then the user's arguments. */
  public static void main(String[] arguments)
      throws IOException, InterruptedException, RunnerException {
    List<String> rest = Arrays.stream(arguments).skip(2).toList();
    try {
      switch (arguments.length < 2 ? "" : arguments[1]) {
        case "kernel" -> KernelComparison.print(rest, System.out);
        case "models" ->
            System.exit(ModelTimings.print(Path.of(arguments[0]), rest, System.out) ? 0 : 1);
        case "costs" -> CostMeasurement.print(Path.of(arguments[0]), rest, System.out);
        case "jmh" -> org.openjdk.jmh.Main.main(rest.toArray(String[]::new));
        default -> throw new IllegalArgumentException(USAGE);
      }
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    }
  }
}
