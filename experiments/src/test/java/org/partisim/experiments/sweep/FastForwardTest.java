package org.partisim.experiments.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.partisim.experiments.cli.Invocation;
import org.partisim.experiments.scenario.Study;
import org.partisim.model.Simulator;
import org.partisim.model.result.EntryResult;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.RunResult;
import org.partisim.model.result.ScalingAction;
import org.partisim.model.result.TimeStep;
import org.partisim.model.spec.Scenario;

/**
 * Runs scenarios with and without fast-forward, and requires the same answer. {@code
 * -Dscenarios=100} tries more random ones.
 */
class FastForwardTest {
  private static final String BASE =
      """
      duration: 200s
      cluster: {brokers: 3, zones: 3, hardware: {preset: m7g.xlarge}}
      topics:
        t: {partitions: 12, replication: 3, config: {retention.ms: 1h}}
      producers:
        p: {topic: t, count: 2, rate: 4000/s, record-size: 1000B, keys: random, config: {linger.ms: 30}}
      groups:
        g: {topics: [t], consumers: 4}
      """;

  private static final ImmutableMap<Metric, Double> TOLERANCES =
      ImmutableMap.<Metric, Double>builder()
          .put(Metric.OFFERED_RECORDS_PER_S, 0.02)
          .put(Metric.PRODUCED_RECORDS_PER_S, 0.02)
          .put(Metric.PRODUCED_MB_PER_S, 0.02)
          .put(Metric.CONSUMED_RECORDS_PER_S, 0.02)
          .put(Metric.PRODUCE_REQUESTS_PER_S, 0.02)
          .put(Metric.CONSUMER_HOURS, 0.02)
          .put(Metric.BROKER_HOURS, 0.02)
          .put(Metric.MONTHLY_COST_USD, 0.02)
          .put(Metric.BROKER_CPU_CORES, 0.05)
          .put(Metric.REASSIGNMENT_MS, 0.05)
          .put(Metric.CATCH_UP_MS, 0.05)
          .put(Metric.PRODUCE_LATENCY_P50_MS, 0.05)
          .put(Metric.END_TO_END_LATENCY_P50_MS, 0.05)
          .put(Metric.PRODUCE_LATENCY_P99_MS, 0.15)
          .put(Metric.END_TO_END_LATENCY_P99_MS, 0.15)
          .buildOrThrow();

  private static final ImmutableSet<Metric> VERDICT =
      ImmutableSet.of(Metric.OVERLOADED, Metric.NEAR_CLIFF, Metric.LIMIT_EXCEEDED);

  private record Pair(RunResult fast, RunResult full) {
    double skipped() {
      return fast.get(Metric.SKIPPED_SHARE);
    }
  }

  private static Scenario scenario(String... sets) {
    return Study.parse("test", BASE, List.of(sets)).point(0).scenario();
  }

  /** A figure may also differ by as much as it does between the seeds of full runs. */
  private static Pair assertSameAnswer(String... sets) {
    Scenario exact = scenario(sets).withFastForward(false);
    RunResult full = Simulator.run(exact);
    RunResult fast = Simulator.run(exact.withFastForward(true));
    Supplier<List<RunResult>> seeds =
        Suppliers.memoize(
            () ->
                Stream.concat(
                        Stream.of(full),
                        LongStream.range(2, 13).mapToObj(exact::withSeed).map(Simulator::run))
                    .toList());
    assertThat(full.get(Metric.SKIPPED_SHARE)).isZero();
    assertThat(verdict(fast)).as("%s", List.of(sets)).isEqualTo(verdict(full));
    assertThat(fast.timeline().stream().map(TimeStep::seconds))
        .isEqualTo(full.timeline().stream().map(TimeStep::seconds).toList());
    TOLERANCES.forEach(
        (metric, tolerance) ->
            figures(full, metric)
                .forEach(
                    (where, expected) -> {
                      double found = figures(fast, metric).getOrDefault(where, Double.NaN);
                      double error = Math.abs(found - expected);
                      if (!(error <= tolerance * expected)) {
                        assertThat(error)
                            .as(
                                "%s %s is %s, not %s, in %s",
                                where, metric, found, expected, List.of(sets))
                            .isLessThanOrEqualTo(spread(seeds.get(), metric, where));
                      }
                    }));
    return new Pair(fast, full);
  }

  private static double spread(List<RunResult> runs, Metric metric, String where) {
    DoubleSummaryStatistics values =
        runs.stream()
            .mapToDouble(run -> figures(run, metric).getOrDefault(where, Double.NaN))
            .filter(Double::isFinite)
            .summaryStatistics();
    return values.getMax() - values.getMin();
  }

  /** A metric wherever the result has it. */
  private static Map<String, Double> figures(RunResult run, Metric metric) {
    Map<String, Double> figures = new TreeMap<>();
    figures.put("run", run.get(metric));
    figures.put("steady", run.steady().getOrDefault(metric, Double.NaN));
    figures.put("settled", run.settled().getOrDefault(metric, Double.NaN));
    for (EntryResult entry : Iterables.concat(run.topics(), run.groups())) {
      figures.put(entry.name(), entry.metrics().getOrDefault(metric, Double.NaN));
    }
    figures.values().removeIf(value -> value.isNaN());
    return figures;
  }

  /** What fails, and the kinds of notice other than those on how the run was made. */
  private static Set<String> verdict(RunResult run) {
    return Stream.concat(
            VERDICT.stream().filter(metric -> run.get(metric) > 0).map(Metric::name),
            run.notices().stream()
                .filter(
                    notice ->
                        !(notice instanceof Notice.Skipped || notice instanceof Notice.Extended))
                .map(notice -> notice.getClass().getSimpleName()))
        .collect(Collectors.toSet());
  }

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("scenarios", 8));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomScenario(long seed) {
    Random random = new Random(seed * 7919);
    int rate = 2000 << random.nextInt(4);
    String shape =
        pick(
            random,
            rate + "/s",
            rate + "/s",
            "{steps: {0s: %d/s, 90s: %d/s}}".formatted(rate, 2 * rate),
            "{ramp: {0s: %d/s, 200s: %d/s}}".formatted(rate, rate * 5 / 4));
    assertSameAnswer(
        "cluster.brokers=" + (3 + random.nextInt(4)),
        "cluster.metadata=" + pick(random, "kraft", "kraft", "zookeeper"),
        "cluster.hardware={preset: m7g.xlarge, disk-write: %s}"
            .formatted(pick(random, "125MB/s", "300MB/s")),
        "topics.t.partitions=" + (6 << random.nextInt(3)),
        "producers.p.rate=" + shape,
        "producers.p.count=" + (1 + random.nextInt(4)),
        "producers.p.client=" + pick(random, "java", "librdkafka"),
        "producers.p.keys=" + pick(random, "none", "random", "{count: 1000, zipf: 1}"),
        "producers.p.record-size=" + pick(random, "200B", "1000B", "3000B"),
        "producers.p.config={acks: %s, linger.ms: %s}"
            .formatted(pick(random, "1", "all"), pick(random, "5", "30", "100")),
        "groups.g.processing=" + 4_000_000 / rate * random.nextInt(4) / 10 + "us",
        "events="
            + pick(
                random,
                "{}",
                "{}",
                "{e: {at: 100s, do: kill, target: broker-2}}",
                "{e: {at: 100s, do: add-consumer, group: g}}",
                "{e: {at: 60s, do: slow, target: broker-1, by: 20ms}}"));
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @Test
  void mostOfASteadyRunIsSkippedAndTheResultSaysSo() {
    Pair pair = assertSameAnswer();
    assertThat(pair.skipped()).isGreaterThan(0.7);
    assertThat(pair.fast.notices()).hasAtLeastOneElementOfType(Notice.Skipped.class);
  }

  @Test
  void aConsumerAt102PercentIsSimulatedInFull() {
    Pair pair = assertSameAnswer("groups.g.processing=1020us");
    assertThat(pair.skipped()).isZero();
    assertThat(pair.fast.get(Metric.OVERLOADED)).isOne();
  }

  @Test
  void aDiskThatIsTooSlowShowsOnceThePageCacheHasFilled() {
    Pair pair =
        assertSameAnswer(
            "cluster.hardware={preset: m7g.xlarge, memory: 8GB, heap: 6GB, disk-write: 3MB/s}");
    assertThat(pair.fast.get(Metric.OVERLOADED)).isOne();
    assertThat(pair.fast.get(Metric.PRODUCE_LATENCY_P99_MS)).isGreaterThan(1000);
  }

  @Test
  void aLateReplayReadsWhatWasWrittenInSkippedTimeFromTheDisk() {
    Pair pair =
        assertSameAnswer(
            "duration=300s",
            "cluster.hardware={preset: m7g.xlarge, memory: 7GB, heap: 6.25GB, disk-read: 10MB/s}",
            "topics.t.size=0",
            "events.e={at: 240s, do: replay, group: g}");
    assertThat(pair.skipped()).isGreaterThan(0.5);
    assertThat(pair.fast.get(Metric.REPLAYED_RECORDS))
        .isCloseTo(pair.full.get(Metric.REPLAYED_RECORDS), withinPercentage(2));
  }

  @Test
  void aProducerNearTheCliffIsStillFoundOut() {
    Pair pair =
        assertSameAnswer(
            "duration=60s",
            "topics.t.partitions=60",
            "producers.p={topic: t, rate: 40000/s, record-size: 100B, keys: random, config: {linger.ms: 30, batch.size: 200000}}");
    assertThat(pair.fast.get(Metric.NEAR_CLIFF)).isOne();
  }

  @Test
  void leadersGoBackOnTheirTimerOfFiveMinutes() {
    Pair pair =
        assertSameAnswer(
            "duration=400s",
            "events={down: {at: 15s, do: shutdown, target: broker-2}, up: {at: 25s, do: start, target: broker-2}}");
    assertThat(pair.skipped()).isGreaterThan(0.5);
    assertThat(pair.fast.timeline().stream().map(TimeStep::leadersByBroker))
        .isEqualTo(pair.full.timeline().stream().map(TimeStep::leadersByBroker).toList());
  }

  @Test
  void anAutoscalerActsAsItWouldAndThenLetsTimeBeSkipped() {
    Pair pair =
        assertSameAnswer(
            "duration=500s",
            "groups.g.autoscale={policy: partitions-per-consumer, partitions: 4, interval: 5s, cooldown: 10s}",
            "events.e={at: 250s, do: add-partitions, topic: t, to: 20}");
    assertThat(pair.skipped()).isPositive();
    assertThat(pair.fast.scaling()).hasSameSizeAs(pair.full.scaling()).hasSize(2);
    assertThat(pair.fast.scaling().stream().map(ScalingAction::atSeconds).toList().get(1))
        .isBetween(250.0, 260.0);
  }

  @Test
  void aLateScaleDownIsNotSkippedOver() {
    Pair pair =
        assertSameAnswer(
            "duration=400s", "groups.g.autoscale={policy: keda, lagThreshold: 1000000}");
    assertThat(pair.fast.scaling().stream().map(ScalingAction::atSeconds))
        .isNotEmpty()
        .isEqualTo(pair.full.scaling().stream().map(ScalingAction::atSeconds).toList());
  }

  @Test
  void aFaultNearTheEndIsSimulated() {
    Pair pair = assertSameAnswer("events.e={at: 197s, do: freeze, target: broker-2}");
    assertThat(pair.skipped()).isGreaterThan(0.7);
    assertThat(pair.fast.get(Metric.DETECTION_MS)).isBetween(7000.0, 10_500.0);
  }

  @Test
  void aShortBurstIsNotSkippedOver() {
    Pair pair =
        assertSameAnswer(
            "groups.g.processing=400us",
            "producers.p.rate={steps: {0s: 4000/s, 100s: 40000/s, 102s: 4000/s}}");
    assertThat(pair.skipped()).isGreaterThan(0.5);
    assertThat(pair.fast.get(Metric.MAX_LAG_RECORDS))
        .isCloseTo(pair.full.get(Metric.MAX_LAG_RECORDS), withinPercentage(10));
  }

  @Test
  void aSlowCycleIsSampledAsItGoes() {
    Pair pair =
        assertSameAnswer(
            "duration=1000s",
            "producers.p.rate={cycle: {low: 3000/s, high: 4000/s, period: 1000s}}");
    assertThat(pair.skipped()).isGreaterThan(0.5);
  }

  @Test
  void aThrottledMoveTakesAsLong() {
    Pair pair =
        assertSameAnswer(
            "duration=800s",
            "topics.t={partitions: 4, replication: 3, size: 10GB, config: {retention.ms: 1d}}",
            "events.e={at: 20s, do: add-broker, throttle: 12MB/s}");
    assertThat(pair.skipped()).isGreaterThan(0.3);
    assertThat(pair.fast.get(Metric.REASSIGNMENT_MS)).isBetween(400e3, 700e3);
  }

  @Test
  void rareSlowRecordsAreNotMissed() {
    Pair pair = assertSameAnswer("groups.g.processing={mean: 100us, deviation: 5ms}");
    assertThat(pair.skipped()).isZero();
  }

  @Test
  void aKilledProducerIsNotCountedInSkippedTime() {
    assertThat(assertSameAnswer("events.e={at: 100s, do: kill-producer, producer: p}").skipped())
        .isPositive();
  }

  @Test
  void aQuotaThatBitesLateIsSimulatedInFull() {
    assertThat(assertSameAnswer("producers.p.quota={producer_byte_rate: 1300KB/s}").skipped())
        .isZero();
  }

  @Test
  void aPipelineInTransactionsUnderAQuotaIsSkippedToo() {
    Pair pair =
        assertSameAnswer(
            "duration=120s",
            "producers.p.quota={producer_byte_rate: 3MB/s}",
            "topics.u={partitions: 6}",
            "groups.g.output={topic: u, ratio: 0.5, transaction: {interval: 300ms}}",
            "groups.h={topics: [u], config: {isolation.level: read_committed}}");
    assertThat(pair.skipped()).isGreaterThan(0.2);
    assertThat(pair.fast.get(Metric.PIPELINE_LATENCY_P50_MS))
        .isCloseTo(pair.full.get(Metric.PIPELINE_LATENCY_P50_MS), withinPercentage(5));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cleanup.policy: compact, min.cleanable.dirty.ratio: 0.1",
        "remote.storage.enable: true, local.retention.ms: 20s"
      })
  void whatIsCleanedOrUploadedInSkippedTimeIsGoneFromTheDisk(String settings) {
    Pair pair =
        assertSameAnswer(
            "topics.t={partitions: 12, size: 0, config: {segment.bytes: 1MiB, " + settings + "}}",
            "cluster.config={log.retention.check.interval.ms: 1s, log.cleaner.backoff.ms: 1s}",
            "producers.p.keys={count: 200000}",
            "events.e={at: 180s, do: replay, group: g}");
    assertThat(pair.skipped()).isGreaterThan(0.5);
    assertThat(pair.fast.get(Metric.REPLAYED_RECORDS))
        .isCloseTo(pair.full.get(Metric.REPLAYED_RECORDS), withinPercentage(10));
  }

  @Test
  void aGoalOnAMaximumOrOnCpuTurnsItOff() {
    assertThat(scenario("goals={broker_cpu_utilisation: <= 0.6}").fastForward()).isFalse();
    assertThat(scenario("goals={produce_latency_p99_ms: <= 50}").fastForward()).isTrue();
    assertThat(scenario("goals={produce_latency_max_ms: <= 50}").fastForward()).isFalse();
  }

  @Test
  void threadsChangeNoByte(@TempDir Path temp) throws IOException {
    Path file = Files.writeString(temp.resolve("steady.yaml"), BASE + "replications: 3\n");
    Invocation.of("run", file, "--threads=1", "--out", temp.resolve("one"));
    Invocation.of("run", file, "--threads=3", "--out", temp.resolve("three"));
    assertThat(temp.resolve("one/findings.jsonl")).content().contains("skipped");
    for (String table : List.of("runs.csv", "timeseries.csv", "topics.csv", "groups.csv")) {
      assertThat(temp.resolve("three").resolve(table))
          .hasSameBinaryContentAs(temp.resolve("one").resolve(table));
    }
  }
}
