package org.partisim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Joiner;
import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What {@code plan} chooses, with the real simulator, where a choice is easy to get wrong. */
class PlanVerdictTest extends VerdictTestBase {
  /** Returns the first choice. */
  private JsonNode plan(String scenario, String... options) throws IOException {
    return ask("plan", scenario, options).at("/choices/0");
  }

  private static String daily(String rate) {
    return """
        duration: 10s
        cluster: {hardware: {preset: m7g.large, network: 6MB/s, network-burst: 6MB/s}}
        topics: {t: {partitions: 24, config: {retention.ms: 7d}}}
        producers: {p: {topic: t, rate: %s, record-size: 10KB, config: {linger.ms: 50, batch.size: 128KiB}}}
        goals: {headroom: ">= 0.3"}
        """
        .formatted(rate);
  }

  @Test
  void machinesFollowThePeakOfADayAndDisksItsMean() throws IOException {
    String brokers = "/values/cluster.brokers";
    String stored = "/topics/t/stored_gb";
    Files.writeString(temp.resolve("day.csv"), "time,MB/s\n0h,1\n12h,7\n24h,1\n");
    JsonNode atPeak = plan(daily("7MB/s"));
    JsonNode atMean = plan(daily("4MB/s"));

    for (String shape : List.of("{cycle: {low: 1MB/s, high: 7MB/s}}", "{csv: day.csv}")) {
      JsonNode choice = plan(daily(shape));

      assertThat(choice.at(brokers).asInt())
          .as(shape)
          .isEqualTo(atPeak.at(brokers).asInt())
          .isGreaterThan(atMean.at(brokers).asInt());
      assertThat(choice.at(stored).asDouble())
          .as(shape)
          .isCloseTo(atMean.at(stored).asDouble(), withinPercentage(3));
    }
  }

  @Test
  void disksAreSizedForRetentionAndPaidFor() throws IOException {
    JsonNode choice =
        plan(
            """
            duration: 10s
            topics: {t: {partitions: 12, config: {retention.ms: 30d}}}
            producers: {p: {topic: t, rate: 2MB/s, record-size: 10KB, config: {linger.ms: 100}}}
            goals: {disk_full_hours: ">= 720"}
            """);

    double gigabytes =
        choice.at("/metrics/billed_brokers").asDouble()
            * choice.at("/metrics/disk_size_gb").asDouble();
    assertThat(status()).isZero();
    assertThat(gigabytes).isGreaterThan(3 * 2e6 * 30 * 86_400 / 1e9);
    assertThat(choice.at("/bill/disks").asDouble()).isGreaterThan(0.07 * gigabytes);
  }

  @Test
  void smallFixedDisksCallForManyBrokersAndNotForGivingUp() throws IOException {
    JsonNode choice =
        plan(
            """
            duration: 10s
            cluster: {hardware: {preset: m7g.large, disk-size: 200GB}}
            topics: {t: {partitions: 96, config: {retention.ms: 7d, segment.bytes: 100MB}}}
            producers: {p: {topic: t, rate: 2MB/s, record-size: 10KB, config: {linger.ms: 100}}}
            """);

    assertThat(status()).isZero();
    assertThat(choice.at("/values/cluster.brokers").asDouble() * 200e9)
        .isGreaterThan(3 * 2e6 * 7 * 86_400);
  }

  @Test
  void theBrokerThatIsLostIsTheOneThatHurtsMost() throws IOException {
    String scenario =
        """
        duration: 10s
        cluster: {hardware: {preset: m7g.large, network: 2MB/s, network-burst: 2MB/s}}
        topics: {t: {replicas: [[2, 3], [3, 2], [1, 2]], weights: [10, 10, 1]}}
        producers: {p: {topic: t, rate: 750KB/s, record-size: 10KB, config: {linger.ms: 50}}}
        groups: {a: {topics: [t]}, b: {topics: [t]}, c: {topics: [t]}}
        """;

    plan(scenario, "--set=cluster.brokers=3");

    assertThat(status()).isOne();
    assertThat(said()).containsPattern("ithout broker-[23]").contains("overloaded");
    plan(scenario, "--set=cluster.brokers=3", "--lose=none");
    assertThat(status()).isZero();
  }

  @Test
  void aClusterThatOnlyARarePlacementOverloadsIsNotChosen() throws IOException {
    // Each survivor sends 87% of what it can if the lost broker's partitions are shared evenly.
    plan(
        """
        duration: 30s
        cluster: {zones: 3, hardware: {preset: m7g.large, network: 2.3MB/s, network-burst: 2.3MB/s}}
        topics: {t: {partitions: 72}}
        producers: {p: {topic: t, rate: 1MB/s, record-size: 2KB, config: {linger.ms: 50}}}
        groups: {a: {topics: [t]}, b: {topics: [t]}, c: {topics: [t]}}
        events: {out: {at: 1s, do: shutdown, target: zone-1}}
        """,
        "--set=cluster.brokers=3",
        "--set=topics.t.partitions=72");

    assertThat(status()).isOne();
    assertThat(said()).contains("unlucky placement");
  }

  @Test
  void slowConsumersAreMultiplied() throws IOException {
    assertThat(plan(SLOW_CONSUMERS).at("/groups/g/consumers_final").asInt()).isGreaterThan(6);
  }

  @Test
  void aTopicThatCannotLoseABrokerIsNamedWithItsSetting() throws IOException {
    plan(
        """
        cluster: {config: {min.insync.replicas: 2}}
        topics: {sound: {partitions: 6}, ledger: {partitions: 3, replication: 2}}
        producers: {p: {topic: sound, rate: 100/s}, q: {topic: ledger, rate: 1/s}}
        """);

    assertThat(status()).isOne();
    assertThat(said())
        .containsIgnoringCase("topic ledger")
        .contains("min.insync.replicas")
        .doesNotContain("sound");
  }

  private static final String HOT_KEYS =
      """
      duration: 10s
      topics: {t: {partitions: 12}}
      producers: {p: {topic: t, rate: 100/s, keys: {count: 2000, zipf: 0.8}, config: {linger.ms: 50}}}
      groups: {g: {topics: [t], consumers: 12, processing: 58ms}}
      """;

  @Test
  void onlyPartitionCountsThatHoldWithTheRealHashesAreListed() throws IOException {
    Set<Integer> listed = new TreeSet<>();
    for (JsonNode range :
        ask("plan", HOT_KEYS, "--find=partitions", "--lose=none").get("partition_counts")) {
      IntStream.rangeClosed(range.get(0).asInt(), range.get(1).asInt()).forEach(listed::add);
    }
    List<Integer> counts = IntStream.rangeClosed(1, 60).boxed().toList();
    JsonNode points =
        ask("run", HOT_KEYS, "--sweep=topics.t.partitions=" + Joiner.on(',').join(counts))
            .get("points");
    List<Integer> passing =
        counts.stream().filter(count -> points.get(count - 1).get("passes").asBoolean()).toList();

    assertThat(passing)
        .as("with gaps")
        .hasSizeLessThan(Iterables.getLast(passing) - passing.get(0));
    assertThat(counts.stream().filter(listed::contains))
        .hasSizeGreaterThan(passing.size() / 2)
        .isSubsetOf(passing);
  }

  @Test
  void tooFewConsumersAreToldTheLeastThatCouldDo() throws IOException {
    ask("plan", HOT_KEYS, "--find=partitions", "--set=groups.g.consumers=4");

    assertThat(status()).isOne();
    assertThat(said()).contains("6 is the least that could do");
  }
}
