package org.partisim.experiments.plan;

import org.partisim.core.RandomStream;

/** Writes ordinary scenarios at random: the same one for the same seed. */
final class RandomScenario {
  private final RandomStream random;

  private RandomScenario(long seed) {
    random = new RandomStream(seed).split(1);
  }

  /** A scenario without goals or events, whose producers together send so many bytes a second. */
  static String of(long seed, double bytesPerSecond) {
    RandomScenario writer = new RandomScenario(seed);
    return writer.write(seed, bytesPerSecond, "%s");
  }

  /**
   * A scenario with goals, whose load may follow a daily cycle. Most have weakened machines, so
   * that a load which is quick to simulate still decides how many it takes.
   */
  static String toPlan(long seed) {
    RandomScenario writer = new RandomScenario(seed);
    double load = writer.random.between(0.3e6, 1.5e6);
    long narrow = Math.round(load * writer.random.between(0.3, 1));
    String hardware =
        writer.oneOf(
            "%s",
            "{preset: %%s, network: %dB/s, network-burst: %<dB/s}".formatted(narrow),
            "{preset: %%s, disk-write: %dB/s}".formatted(narrow),
            "{preset: %s, cpu-speed: 0.05}");
    String scenario = writer.write(seed, load, hardware);
    if (writer.random.nextInt(3) == 0) {
      scenario = scenario.replaceAll("rate: (\\w+/s)", "rate: {cycle: {low: 100KB/s, high: $1}}");
    }
    return scenario
        + "goals:\n  overloaded: = 0\n"
        + writer.oneOf("", "  headroom: '>= 0.3'\n")
        + writer.oneOf(
            "", "  produce_latency_p99_ms: <= 200\n", "  produce_latency_p99_ms: <= 1000\n");
  }

  private String oneOf(Object... choices) {
    return String.valueOf(choices[random.nextInt(choices.length)]);
  }

  /** {@code hardware} is a format that takes a preset's name. */
  private String write(long seed, double bytesPerSecond, String hardware) {
    int topics = 1 + random.nextInt(4) / 3;
    StringBuilder topicLines = new StringBuilder();
    StringBuilder producers = new StringBuilder();
    StringBuilder groups = new StringBuilder();
    for (int i = 0; i < topics; i++) {
      topicLines.append(
          "  t%d: {partitions: %s, replication: %s, config: {retention.ms: %s}}\n"
              .formatted(
                  i, oneOf(6, 12, 24, 48, 120, 600), oneOf(2, 3, 3, 3), oneOf("1h", "6h", "1d")));
      producers.append(producer(i, bytesPerSecond / topics));
      for (int group = random.nextInt(3); group > 0; group--) {
        groups.append(
            "  g%d-%d: {topics: [t%1$d], consumers: %s, processing: %s, client: %s}\n"
                .formatted(
                    i, group, oneOf(2, 3, 6, 12), oneOf("0s", "0s", "10us", "200us"), client()));
      }
    }
    return """
        seed: %d
        duration: 12s
        warmup: 2s
        cluster: {brokers: %s, zones: %s, hardware: %s, tls: %s}
        topics:
        %sproducers:
        %s"""
            .formatted(
                seed,
                oneOf(3, 3, 6),
                oneOf(1, 3),
                hardware.formatted(oneOf("m7g.large", "m7g.large", "m7g.2xlarge", "i3en.xlarge")),
                oneOf(false, false, true),
                topicLines,
                producers)
        + (groups.isEmpty() ? "" : "groups:\n" + groups);
  }

  private String client() {
    return oneOf("java", "java", "java", "librdkafka");
  }

  private String producer(int topic, double bytesPerSecond) {
    return """
          p%d:
            topic: t%1$d
            count: %s
            client: %s
            rate: %dB/s
            record-size: %s
            keys: %s
            config: {acks: %s, linger.ms: %s, batch.size: %s, compression.type: %s}
        """
        .formatted(
            topic,
            oneOf(1, 2, 6, 20),
            client(),
            Math.round(bytesPerSecond),
            oneOf("200B", "1KB", "1KB", "10KB"),
            oneOf("none", "none", "random", "{count: 10000, zipf: 0.9}"),
            oneOf(1, "all", "all"),
            oneOf(1, 5, 20, 100),
            oneOf(16_384, 16_384, 131_072),
            oneOf("none", "none", "lz4", "zstd"));
  }
}
