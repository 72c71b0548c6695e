package org.partisim.benchmarks.kernel;

import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.partisim.benchmarks.Choice;

/** Runs {@link KernelBenchmark} for every engine, each in a JVM of its own, and prints CSV. */
public final class KernelComparison {
  private static final List<Load> USUAL_LOADS =
      List.of(Load.HOLD, Load.MIXED, Load.TIMEOUTS, Load.BURSTS);
  private static final int[] PENDING = {100, 10_000, 1_000_000};

  /** The first three are the only ones that keep up with long queues. */
  static final List<String> SSJ_LISTS =
      List.of(
          "ssj-splay-tree",
          "ssj-henriksen",
          "ssj-red-black-tree",
          "ssj-binary-tree",
          "ssj-doubly-linked");

  private KernelComparison() {}

  /** SSJ's row is its best event list for that load and length; standard error says which. */
  public static void print(List<String> loadNames, PrintStream out) throws RunnerException {
    List<Load> loads =
        loadNames.isEmpty()
            ? USUAL_LOADS
            : loadNames.stream()
                .map(name -> Choice.named(name, List.of(Load.values()), KernelComparison::name))
                .toList();
    out.println("benchmark,pending,engine,events_per_s");
    for (Load load : loads) {
      for (int pending : PENDING) {
        printRows(load, pending, out);
      }
    }
  }

  private static void printRows(Load load, int pending, PrintStream out) throws RunnerException {
    double ours = eventsPerSecond(load, pending, "partisim");
    double heap = eventsPerSecond(load, pending, "priority-queue");
    double ssj = 0;
    String bestList = "";
    for (String list : pending <= 100 ? SSJ_LISTS : SSJ_LISTS.subList(0, 3)) {
      double rate = eventsPerSecond(load, pending, list);
      if (rate > ssj) {
        ssj = rate;
        bestList = list;
      }
    }
    String row = name(load) + "," + pending + ",";
    out.println(row + "partisim," + Math.round(ours));
    out.println(row + "priority-queue," + Math.round(heap));
    out.println(row + "ssj," + Math.round(ssj));
    System.err.printf(
        Locale.ROOT,
        "%s at %d: %.1f times the better peer (SSJ's best: %s)%n",
        name(load),
        pending,
        ours / Math.max(heap, ssj),
        bestList);
  }

  /** The median of five iterations, under the launcher's garbage collector. */
  private static double eventsPerSecond(Load load, int pending, String engine)
      throws RunnerException {
    OptionsBuilder options = new OptionsBuilder();
    options
        .include(KernelBenchmark.class.getName())
        .param("load", load.name())
        .param("pending", Integer.toString(pending))
        .param("engine", engine)
        .forks(1)
        .jvmArgs("-XX:+UseParallelGC", "-Xms1g", "-Xmx1g")
        .warmupIterations(3)
        .warmupTime(TimeValue.milliseconds(300))
        .measurementIterations(5)
        .measurementTime(TimeValue.milliseconds(200))
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT);
    return new Runner(options.build())
        .runSingle()
        .getPrimaryResult()
        .getStatistics()
        .getPercentile(50);
  }

  private static String name(Load load) {
    return load.name().toLowerCase(Locale.ROOT);
  }
}
