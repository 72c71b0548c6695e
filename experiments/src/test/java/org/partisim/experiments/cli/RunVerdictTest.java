package org.partisim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What {@code run} says, with the real simulator, of clusters that are easy to misjudge. */
class RunVerdictTest extends VerdictTestBase {
  @Test
  void oneConsumerWithAHotKeyOverloadsItsGroup() throws IOException {
    // The hot key alone is 110% of a consumer, although the group as a whole is 40% busy.
    JsonNode point =
        run(
            """
            duration: 10s
            topics: {t: {partitions: 10}}
            producers: {p: {topic: t, rate: 400/s, keys: {count: 10000, hot: {whale: 27.5%}}}}
            groups: {g: {topics: [t], consumers: 10, processing: 10ms}}
            """);

    assertThat(point.at("/failures/0/kind").asText()).isEqualTo("overloaded");
    assertThat(point.at("/groups/g/overloaded").asDouble()).isOne();
    assertThat(said()).contains("Group g is overloaded", "One key alone needs 110%");
    assertThat(status()).as("without goals").isZero();
  }

  @Test
  void aQuietTopicCannotHideBehindABusyOne() throws IOException {
    String scenario =
        """
        duration: 10s
        topics: {quiet: {partitions: 3}, busy: {partitions: 3}}
        producers:
          slow: {topic: quiet, rate: 20/s, config: {linger.ms: 300}}
          fast: {topic: busy, rate: 20000/s, record-size: 100B, config: {linger.ms: 5}}
        groups: {a: {topics: [quiet]}, b: {topics: [busy]}}
        goals:
        """;

    JsonNode point = run(scenario + "  end_to_end_latency_p99_ms: <= 100");

    assertThat(point.at("/metrics/end_to_end_latency_p99_ms").asDouble()).isLessThan(100);
    assertThat(point.at("/goals/0/value").asDouble()).isGreaterThan(290);
    assertThat(status()).isOne();
    assertThat(said()).contains("topic quiet");
    assertThat(sum("topics.csv", "produced_records_per_s"))
        .isCloseTo(sum("runs.csv", "produced_records_per_s"), withinPercentage(0.01));
    assertThat(sum("groups.csv", "consumed_records_per_s"))
        .isCloseTo(sum("runs.csv", "consumed_records_per_s"), withinPercentage(0.01));
    assertThat(sum("cost.csv", "monthly_usd"))
        .isCloseTo(sum("summary.csv", "monthly_cost_usd"), within(0.02));

    run(
        scenario
            + "  groups.b.end_to_end_latency_p99_ms: <= 100\n  topics.busy.produce_latency_p99_ms: <= 100");

    assertThat(status()).isZero();
  }

  @Test
  void aFewRecordsAMinuteCanOverloadSlowConsumers() throws IOException {
    run(SLOW_CONSUMERS);

    assertThat(said()).contains("Group g is overloaded", "3 times", "more than 6");
  }

  @Test
  void aLongLingerDoesNotHideAnOverload() throws IOException {
    JsonNode point =
        run(
            """
            duration: 8s
            topics: {t: {partitions: 3, replication: 1}}
            producers:
              p:
                topic: t
                rate: 3000/s
                round-trip: 20ms
                config: {acks: 1, batch.size: 500, buffer.memory: 1MB, linger.ms: 60000}
            goals: {overloaded: = 0}
            """);

    assertThat(point.at("/metrics/produced_records_per_s").asDouble()).isLessThan(1000);
    assertThat(point.at("/topics/t/overloaded").asDouble()).isOne();
    assertThat(status()).isOne();
  }

  @Test
  void aLongFetchWaitIsNoOverload() throws IOException {
    for (String duration : List.of("15s", "28s", "45s")) {
      JsonNode point =
          run(
              """
              topics: {t: {partitions: 4}}
              producers: {p: {topic: t, rate: 200/s, config: {linger.ms: 50}}}
              groups: {g: {topics: [t], config: {fetch.min.bytes: 40MB, fetch.max.wait.ms: 25000}}}
              duration:\s"""
                  + duration);

      assertThat(point.at("/passes").asBoolean()).as(duration).isTrue();
    }
  }

  @Test
  void headroomFallsAsLoadRisesAlthoughBatchesGrow() throws IOException {
    run(
        """
        duration: 3s
        topics: {t: {partitions: 6}}
        producers: {p: {topic: t, rate: 1/s, record-size: 100B, config: {linger.ms: 0, batch.size: 128KiB}}}
        sweep: {producers.p.rate: [4000/s, 40000/s, 400000/s]}
        """);

    assertThat(column("summary.csv", "headroom"))
        .isSortedAccordingTo(Comparator.reverseOrder())
        .doesNotHaveDuplicates()
        .allMatch(headroom -> headroom > 0.3);
  }

  @Test
  void headroomEndsWhereSmallRequestsWouldQueueInLibrdkafkasSockets() throws IOException {
    String scenario =
        """
        duration: 30s
        cluster: {zones: 3, hardware: {preset: m7g.large, disk-write: 3MB/s, cross-zone-round-trip: 10ms}}
        topics: {t: {count: 10, partitions: 3}}
        producers: {p: {topic: t, count: 4, client: librdkafka, record-size: 500B, rate: %d/s}}
        """;
    String latency = "/metrics/produce_latency_p99_ms";

    double limit = 100 / (1 - run(scenario.formatted(100)).at("/metrics/headroom").asDouble());

    // In full batches the disks would take some 5,000 records a second.
    assertThat(run(scenario.formatted(Math.round(0.6 * limit))).at(latency).asDouble())
        .isLessThan(300);
    assertThat(run(scenario.formatted(Math.round(1.5 * limit))).at(latency).asDouble())
        .isGreaterThan(3000);
  }

  @Test
  void headroomCountsTheBytesOfSmallBatchesThatNothingMakesGrow() throws IOException {
    String scenario =
        """
        duration: 40s
        cluster: {hardware: {preset: m7g.large, network: 400KB/s, network-burst: 400KB/s}}
        topics: {t: {partitions: 6, replication: 2}}
        producers:
          p: {topic: t, count: 20, rate: %d/s, config: {acks: 1, linger.ms: 1, compression.type: zstd}}
        groups: {a: {topics: [t]}, b: {topics: [t]}}
        """;

    double limit = 100 / (1 - run(scenario.formatted(100)).at("/metrics/headroom").asDouble());

    // Full batches would take under half the bytes.
    assertThat(run(scenario.formatted(Math.round(0.7 * limit))).get("passes").asBoolean()).isTrue();
    assertThat(run(scenario.formatted(Math.round(1.3 * limit))).get("passes").asBoolean())
        .isFalse();
  }

  @Test
  void requestsThatQueueOnAConnectionAreNamedWithWhatHelps() throws IOException {
    String scenario =
        """
        duration: 10s
        cluster: {zones: 3, hardware: {preset: m7g.large, cross-zone-round-trip: 80ms}}
        topics: {t: {partitions: 12}}
        producers:
          p: {topic: t, rate: 100/s, keys: random, config: {%s}}
        """;
    String latency = "/metrics/produce_latency_p50_ms";

    double queued = run(scenario.formatted("linger.ms: 0")).at(latency).asDouble();

    assertThat(said())
        .contains(
            "requests queue on each connection of producer p",
            "a longer linger.ms",
            "one request in flight");
    for (String remedy : List.of("linger.ms: 150", "max.in.flight.requests.per.connection: 1")) {
      assertThat(run(scenario.formatted(remedy)).at(latency).asDouble())
          .as(remedy)
          .isLessThan(0.6 * queued);
      assertThat(said()).doesNotContain("requests queue");
    }
  }

  private static String growing(String throttle) {
    return """
        duration: 40s
        resolution: 1s
        cluster: {brokers: 3}
        topics: {t: {partitions: 12, size: 2TB}}
        producers: {p: {topic: t, rate: 4MB/s, record-size: 10KB}}
        events: {grow: {at: 10s, do: add-broker, throttle: %s}}
        """
        .formatted(throttle);
  }

  @Test
  void aThrottleBelowTheInflowIsBlamedAndNotTheFetchers() throws IOException {
    run(growing("1MB/s"));

    assertThat(said()).contains("never ends", "a higher throttle").doesNotContain("fetcher");
  }

  @Test
  void aMoveThatMakesProgressIsHealthyAndHasALength() throws IOException {
    JsonNode point = run(growing("23MB/s"));

    // The new broker takes a quarter of 6 TB, and 3 MB/s of its throttle go to new records.
    assertThat(point.at("/metrics/reassignment_ms").asDouble())
        .isCloseTo(1000 * 1.5e12 / 20e6, withinPercentage(20));
    assertThat(point.at("/passes").asBoolean()).isTrue();
    assertThat(said()).contains("projected", "for 4 m7g.2xlarge brokers");
  }

  @Test
  void aRollingRestartHasNotSettledUntilItsLastBrokerIsBack() throws IOException {
    String scenario =
        """
        duration: 25s
        cluster: {brokers: 4}
        topics: {t: {partitions: 12, size: 0B}}
        producers: {p: {topic: t, rate: 200/s}}
        events: {roll: {at: 12s, do: rolling-restart, pause: %s}}
        """;

    JsonNode quick = run(scenario.formatted("1s")).get("metrics");
    JsonNode slow = run(scenario.formatted("5min")).get("metrics");

    assertThat(quick.get("settled_produce_latency_p99_ms").asDouble())
        .isCloseTo(quick.get("steady_produce_latency_p99_ms").asDouble(), withinPercentage(20));
    assertThat(slow.has("settled_produce_latency_p99_ms")).isFalse();
    assertThat(slow.has("rolling_restart_ms")).isTrue();
  }

  @Test
  void anEventThatIsOvertakenOrGoesUnnoticedStillHasALength() throws IOException {
    String scenario =
        """
        duration: 90s
        cluster: {brokers: 3, controllers: 1}
        topics: {t: {partitions: 3}}
        producers: {p: {topic: t, rate: 5/s}}
        events:
        """;

    run(
        scenario
            + """
          a: {at: 10s, do: kill, target: broker-1}
          b: {at: 12s, do: start, target: broker-1}
          c: {at: 14s, do: kill, target: broker-1}
          d: {at: 15s, do: start, target: broker-1}
        """);

    // The second kill is part of the first outage.
    assertThat(column("events.csv", "under_replicated_ms"))
        .filteredOn(Double::isFinite)
        .hasSize(3)
        .allMatch(millis -> millis > 0 && millis < 30_000);
    assertThat(said()).doesNotContain("ended before", "still missing");

    run(
        scenario
            + """
          a: {at: 10s, do: isolate, target: controller-1}
          b: {at: 12s, do: heal, target: controller-1}
        """);

    assertThat(column("events.csv", "unavailable_ms").get(0)).isZero();
    assertThat(said()).contains("no write has to wait").doesNotContain("ended before");
  }
}
