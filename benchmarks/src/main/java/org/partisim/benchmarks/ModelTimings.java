package org.partisim.benchmarks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.math.Quantiles;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.partisim.core.Time;

/** Times whole scenarios as a user would run them, the JVM's start included. */
final class ModelTimings {
  /** A case that is quicker than this runs three times, and the median counts. */
  private static final double REPEAT_BELOW_SECONDS = 3;

  private static final String BUSY = "busy-cluster";
  private static final String KEYLESS = "--set=producers.p.keys=none";
  private static final String SLOW_CONSUMERS = "--set=groups.g.processing=1ms";

  /** A file in {@code benchmarks/scenarios}, how long each of its runs lasts, and other options. */
  private record Case(
      String name, String file, int seconds, int runs, String jvmOption, List<String> options) {
    static Case of(String file, int seconds) {
      return new Case(file, file, seconds, 1, "", List.of());
    }

    static Case busy(String name, int seconds, String jvmOption, String... options) {
      return new Case(name, BUSY, seconds, 1, jvmOption, List.of(options));
    }
  }

  private static final List<Case> CASES =
      List.of(
          Case.of("first-result", 15),
          Case.of(BUSY, 300),
          Case.busy("keyless", 300, "", KEYLESS),
          Case.busy(
              "keyless-ten-times-the-records",
              300,
              "",
              KEYLESS,
              "--set=producers.p.rate=2000000/s",
              "--set=producers.p.record-size=100B"),
          Case.busy("growing-lag", 300, "-Xmx256m", SLOW_CONSUMERS),
          Case.busy("growing-lag-ten-times-as-long", 3_000, "-Xmx256m", SLOW_CONSUMERS),
          Case.busy(
              "idle-partitions", 300, "", "--set=topics.idle={partitions: 10000, replication: 3}"),
          new Case("two-million", "two-million", 90, 1, "-Xmx1g", List.of()),
          new Case("sweep-one-thread", BUSY, 100, 10, "", List.of("--threads=1")),
          new Case("sweep-two-threads", BUSY, 100, 10, "", List.of("--threads=2")),
          Case.of("autoscale-day", 86_400),
          Case.of("thousand-producers", 60),
          Case.of("two-thousand-consumers", 60),
          Case.busy("zipf-keys", 300, "", "--set=producers.p.keys={count: 1000000, zipf: 1.1}"),
          Case.of("fifty-thousand-topics", 60),
          Case.of("hundred-brokers", 60),
          Case.of("rolling-restart", 300));

  private ModelTimings() {}

  /** Prints a CSV row for each named case, or for all. Returns whether every one of them ran. */
  static boolean print(Path project, List<String> names, PrintStream out)
      throws IOException, InterruptedException {
    List<Case> cases =
        names.isEmpty()
            ? CASES
            : names.stream().map(name -> Choice.named(name, CASES, Case::name)).toList();
    wallSeconds(project, CASES.get(0)); // Builds the program if need be, which is not to be timed.
    out.println("benchmark,simulated_s,wall_s,times_real_time");
    boolean allRan = true;
    for (Case timed : cases) {
      double wall = wallSeconds(project, timed);
      if (wall < REPEAT_BELOW_SECONDS) {
        wall =
            Quantiles.median()
                .compute(wall, wallSeconds(project, timed), wallSeconds(project, timed));
      }
      int simulated = timed.seconds() * timed.runs();
      if (Double.isNaN(wall)) {
        allRan = false;
        out.printf(Locale.ROOT, "%s,%d,,%n", timed.name(), simulated);
      } else {
        out.printf(
            Locale.ROOT, "%s,%d,%.2f,%.1f%n", timed.name(), simulated, wall, simulated / wall);
      }
    }
    return allRan;
  }

  /** NaN if the run fails. Each run gets an empty folder, so that none resumes an earlier one. */
  private static double wallSeconds(Path project, Case timed)
      throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("partisim-timing");
    try {
      ProcessBuilder run =
          new ProcessBuilder(
              project.resolve("partisim").toString(),
              "run",
              project.resolve("benchmarks/scenarios/" + timed.file() + ".yaml").toString(),
              "--set=duration=" + timed.seconds() + "s",
              "--set=replications=" + timed.runs(),
              "--out=" + folder.resolve("results"));
      run.command().addAll(timed.options());
      run.environment().merge("JAVA_OPTS", " " + timed.jvmOption(), String::concat);
      Path log = folder.resolve("log");
      run.redirectErrorStream(true).redirectOutput(log.toFile());
      long start = System.nanoTime();
      if (run.start().waitFor() != 0) {
        System.err.println(timed.name() + " failed:\n" + Files.readString(log));
        return Double.NaN;
      }
      return Time.toSeconds(System.nanoTime() - start);
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
