package org.partisim.benchmarks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.math.Quantiles;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.partisim.core.Time;

/**
 * Times whole commands as a user would run them, the JVM's start included, and then the same
 * commands of release 1.0.0.
 */
final class ModelTimings {
  /** A case that is quicker than this runs three times, and the median counts. */
  private static final double REPEAT_BELOW_SECONDS = 3;

  private final Path scenarios;
  private final Path checkout;
  private final boolean canSkip;

  /** Two cases are one and the same for a release without fast-forward. */
  private final Map<List<String>, Double> measured = new HashMap<>();

  private ModelTimings(Path project, Path checkout, boolean canSkip) {
    scenarios = project.resolve("benchmarks/scenarios");
    this.checkout = checkout;
    this.canSkip = canSkip;
  }

  /** Prints a CSV row for each named case, or for all. Returns whether every one of them ran. */
  static boolean print(Path project, List<String> names, PrintStream out)
      throws IOException, InterruptedException {
    List<ModelCase> cases =
        names.isEmpty()
            ? ModelCase.ALL
            : names.stream()
                .map(name -> Choice.named(name, ModelCase.ALL, ModelCase::name))
                .toList();
    ModelTimings current = new ModelTimings(project, project, true);
    ModelTimings first = new ModelTimings(project, project.resolve("target/release-1.0.0"), false);
    boolean compares = Files.isExecutable(first.launcher());
    // These runs build the programs if need be, which is not to be timed.
    current.once(ModelCase.ALL.get(0));
    if (compares) {
      first.once(ModelCase.ALL.get(0));
    }
    out.println("benchmark,simulated_s,wall_s,times_real_time,release_1_0_0_wall_s,times_as_fast");
    boolean allRan = true;
    for (ModelCase timed : cases) {
      double wall = current.seconds(timed);
      double before = compares && timed.suitsFirstRelease() ? first.seconds(timed) : Double.NaN;
      double simulated = timed.seconds() > 0 ? timed.seconds() * timed.runs() : Double.NaN;
      allRan &= !Double.isNaN(wall);
      out.println(
          String.join(
              ",",
              timed.name(),
              cell("%.0f", simulated),
              cell("%.2f", wall),
              cell("%.1f", simulated / wall),
              cell("%.2f", before),
              cell("%.2f", before / wall)));
    }
    return allRan;
  }

  private static String cell(String format, double value) {
    return Double.isNaN(value) ? "" : String.format(Locale.ROOT, format, value);
  }

  private Path launcher() {
    return checkout.resolve("partisim");
  }

  private double seconds(ModelCase timed) throws IOException, InterruptedException {
    List<String> arguments = arguments(timed);
    Double wall = measured.get(arguments);
    if (wall == null) {
      wall = once(timed);
      if (wall < REPEAT_BELOW_SECONDS) {
        wall = Quantiles.median().compute(wall, once(timed), once(timed));
      }
      measured.put(arguments, wall);
    }
    return wall;
  }

  private List<String> arguments(ModelCase timed) {
    List<String> arguments = new ArrayList<>();
    arguments.add(timed.command());
    arguments.add(scenarios.resolve(timed.file() + ".yaml").toString());
    if (timed.seconds() > 0) {
      arguments.add("--set=duration=" + timed.seconds() + "s");
      arguments.add("--set=replications=" + timed.runs());
    }
    if (timed.exact() && canSkip) {
      arguments.add("--set=fast-forward=false");
    }
    arguments.addAll(timed.options());
    return arguments;
  }

  /** NaN if the command fails. Each gets an empty folder, so that none resumes an earlier one. */
  private double once(ModelCase timed) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("partisim-timing");
    try {
      ProcessBuilder run = new ProcessBuilder(launcher().toString());
      run.command().addAll(arguments(timed));
      run.command().add("--out=" + folder.resolve("results"));
      run.environment().merge("JAVA_OPTS", " " + timed.jvmOption(), String::concat);
      Path log = folder.resolve("log");
      run.redirectErrorStream(true).redirectOutput(log.toFile());
      long start = System.nanoTime();
      if (run.start().waitFor() != 0) {
        System.err.println(timed.name() + " failed in " + checkout + ":\n" + Files.readString(log));
        return Double.NaN;
      }
      return Time.toSeconds(System.nanoTime() - start);
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
