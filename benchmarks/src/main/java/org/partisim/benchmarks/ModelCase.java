package org.partisim.benchmarks;

import com.google.common.collect.ImmutableList;
import java.util.List;

/**
 * A command on a file in {@code benchmarks/scenarios}.
 *
 * @param seconds how long each run lasts, or 0 for a command that chooses its own runs
 * @param exact whether fast-forward is turned off, in a release that has it
 */
record ModelCase(
    String name,
    String command,
    String file,
    int seconds,
    int runs,
    boolean exact,
    String jvmOption,
    List<String> options) {
  private static final String BUSY = "busy-cluster";
  private static final String KEYLESS = "--set=producers.p.keys=none";
  private static final String SLOW_CONSUMERS = "--set=groups.g.processing=1ms";
  private static final String GOALS =
      "--set=goals={headroom: '>= 0.3', steady_produce_latency_p99_ms: <= 100}";

  static final ImmutableList<ModelCase> ALL =
      ImmutableList.of(
          of("first-result", 15),
          of(BUSY, 300),
          of(BUSY, 300).inFull(),
          of("hundred-brokers", 60),
          of("hundred-brokers", 60).inFull(),
          of("production", 90),
          new ModelCase("plan-production", "plan", "production", 0, 1, false, "", List.of(GOALS)),
          of("grow", 144_000),
          of("daily-cycle", 86_400),
          busy("keyless", 300, "", KEYLESS),
          busy("zipf-keys", 300, "", "--set=producers.p.keys={count: 1000000, zipf: 1.1}"),
          busy("idle-partitions", 300, "", "--set=topics.idle={partitions: 10000, replication: 3}"),
          busy("growing-lag", 300, "-Xmx256m", SLOW_CONSUMERS),
          busy("growing-lag-ten-times-as-long", 3_000, "-Xmx256m", SLOW_CONSUMERS),
          new ModelCase("two-million", "run", "two-million", 90, 1, false, "-Xmx1g", List.of()),
          sweep("sweep-one-thread", 1),
          sweep("sweep-two-threads", 2),
          of("autoscale-day", 86_400),
          of("thousand-producers", 60),
          of("two-thousand-consumers", 60),
          of("fifty-thousand-topics", 60),
          of("forty-thousand-partitions", 60),
          of("rolling-restart", 300),
          of("restart-full-brokers", 1800));

  private static ModelCase of(String file, int seconds) {
    return new ModelCase(file, "run", file, seconds, 1, false, "", List.of());
  }

  private static ModelCase busy(String name, int seconds, String jvmOption, String option) {
    return new ModelCase(name, "run", BUSY, seconds, 1, false, jvmOption, List.of(option));
  }

  private static ModelCase sweep(String name, int threads) {
    return new ModelCase(name, "run", BUSY, 100, 10, false, "", List.of("--threads=" + threads));
  }

  private ModelCase inFull() {
    return new ModelCase(name + "-in-full", command, file, seconds, runs, true, jvmOption, options);
  }

  /** Whether release 1.0.0 finishes it in minutes. Hours of heavy traffic would take it an hour. */
  boolean suitsFirstRelease() {
    return !file.equals("grow") && !file.equals("daily-cycle");
  }
}
