package org.partisim.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.MICROSECOND;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;
import static org.partisim.model.Traffic.CLUSTER;
import static org.partisim.model.Traffic.perSecond;
import static org.partisim.model.Traffic.producer;
import static org.partisim.model.Traffic.scenario;
import static org.partisim.model.Traffic.withFigure;
import static org.partisim.model.result.Metric.BROKER_DISK_UTILISATION;
import static org.partisim.model.result.Metric.CONSUMED_RECORDS_PER_S;
import static org.partisim.model.result.Metric.CROSS_ZONE_MB_PER_S;
import static org.partisim.model.result.Metric.DISK_FULL_HOURS;
import static org.partisim.model.result.Metric.DISK_NEEDED_GB;
import static org.partisim.model.result.Metric.OVERLOADED;
import static org.partisim.model.result.Metric.PRODUCED_MB_PER_S;
import static org.partisim.model.result.Metric.PRODUCED_RECORDS_PER_S;
import static org.partisim.model.result.Metric.PRODUCE_LATENCY_MEAN_MS;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.partisim.core.RandomStream;
import org.partisim.model.capacity.Bill;
import org.partisim.model.profile.DataCost;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Bottleneck;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

/** The data path against bounds and laws that hold whatever the costs are. */
class DataPathTest {
  private static ProducerSpec heavy() {
    return producer(Rate.max()).withCount(6).with(Setting.BATCH_SIZE, 262_144);
  }

  private static GroupSpec[] groups(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> GroupSpec.of("g" + i, "t", 6))
        .toArray(GroupSpec[]::new);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 6})
  void saturatedThroughputMeetsTheDiskCeiling(int brokers) {
    ClusterSpec cluster =
        ClusterSpec.of(MetadataMode.KRAFT, brokers)
            .withHardware(withFigure(Machine.DISK_WRITE, 60e6).hardware());
    RunResult run =
        Simulator.run(scenario(cluster, 72, heavy()).withTimes(40 * SECOND, 15 * SECOND));
    double ceiling = 60.0 * brokers / 3;
    assertThat(run.get(PRODUCED_MB_PER_S)).isBetween(0.88 * ceiling, 1.02 * ceiling);
    assertSaturated(run, ResourceKind.BROKER_DISK);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4})
  void whatConsumersKeepUpWithMeetsTheNetworkCeiling(int groups) {
    ClusterSpec cluster = withFigure(Machine.NETWORK, 100e6);
    double ceiling = 100.0 * 3 / (groups + 3 - 1);
    Function<Double, RunResult> offering =
        share ->
            Simulator.run(
                scenario(
                        cluster,
                        72,
                        producer(perSecond(share * ceiling * 1000))
                            .withCount(6)
                            .with(Setting.BATCH_SIZE, 65_536)
                            .with(Setting.LINGER_MS, 20))
                    .withGroups(groups(groups))
                    .withTimes(20 * SECOND, 5 * SECOND));
    // Real clusters reach about 85% of the ceiling, since each fetch leaves a gap.
    assertThat(offering.apply(0.75).get(OVERLOADED)).isZero();
    RunResult beyond = offering.apply(1.2);
    assertThat(beyond.get(OVERLOADED)).isEqualTo(1);
    assertThat(2 * beyond.get(PRODUCED_MB_PER_S) + beyond.get(CONSUMED_RECORDS_PER_S) / 1000)
        .isBetween(240.0, 300.0);
    assertThat(beyond.get(Metric.BROKER_NETWORK_UTILISATION)).isGreaterThan(0.8);
  }

  @Test
  void littlesLawHolds() {
    Scenario scenario =
        scenario(
            CLUSTER,
            12,
            producer(perSecond(30_000))
                .withCount(3)
                .withKeys(Keys.RANDOM)
                .with(Setting.LINGER_MS, 20));
    Simulator simulator = new Simulator(scenario);
    RandomStream random = new RandomStream(1);
    DoubleArrayList held = new DoubleArrayList();
    for (long at = scenario.warmupNanos();
        at < scenario.durationNanos();
        at += random.nextLong(4 * MILLISECOND)) {
      simulator.cluster().simulation().runUntil(at);
      simulator.cluster().catchUp();
      held.add((double) Traffic.buffered(simulator));
    }
    RunResult run = simulator.finish();
    assertThat(held.doubleStream().average().orElseThrow())
        .isCloseTo(
            run.get(PRODUCED_RECORDS_PER_S) * run.get(PRODUCE_LATENCY_MEAN_MS) / 1000,
            withinPercentage(3));
  }

  @Test
  void saturatedLatencyIsOneFullBuffer() {
    RunResult run = Simulator.run(scenario(CLUSTER, 1, producer(Rate.max())));
    assertThat(run.get(PRODUCED_RECORDS_PER_S) * run.get(PRODUCE_LATENCY_MEAN_MS) / 1000)
        .isCloseTo(2048 * 16, withinPercentage(3));
  }

  static Stream<Object[]> limits() {
    ProducerSpec max = producer(Rate.max());
    ProducerSpec keyed = max.withKeys(Keys.RANDOM);
    ProducerSpec gzip = max.with(Setting.COMPRESSION_TYPE, "gzip");
    ClusterSpec zones = CLUSTER.withZones(3);
    ClusterSpec large = zones.withHardware(Hardware.preset("m7g.8xlarge"));
    ProducerSpec big = heavy().with(Setting.BATCH_SIZE, 1 << 20).with(Setting.ACKS, 1);
    return Stream.of(
        new Object[] {
          ResourceKind.BROKER_DISK,
          scenario(withFigure(Machine.DISK_WRITE, 50e6), 12, heavy()),
          scenario(withFigure(Machine.DISK_WRITE, 100e6), 12, heavy())
        },
        new Object[] {
          ResourceKind.BROKER_NETWORK_IN,
          scenario(withFigure(Machine.NETWORK, 50e6), 12, heavy()),
          scenario(withFigure(Machine.NETWORK, 100e6), 12, heavy())
        },
        new Object[] {
          ResourceKind.BROKER_CPU,
          scenario(
              withFigure(Machine.CORES, 1),
              30,
              max.withCount(24).with(Setting.BATCH_SIZE, 2048).with(Setting.ACKS, 1)),
          scenario(
              withFigure(Machine.CORES, 2),
              30,
              max.withCount(24).with(Setting.BATCH_SIZE, 2048).with(Setting.ACKS, 1))
        },
        new Object[] {
          ResourceKind.PRODUCER_BUFFER,
          scenario(CLUSTER, 3000, keyed),
          scenario(CLUSTER, 3000, keyed.with(Setting.BUFFER_MEMORY, 1L << 30))
        },
        new Object[] {
          ResourceKind.PRODUCER_CONNECTION,
          scenario(CLUSTER, 1, max),
          scenario(CLUSTER, 1, max.with(Setting.BATCH_SIZE, 131_072))
        },
        new Object[] {
          ResourceKind.SEND_THREAD,
          scenario(CLUSTER, 12, gzip),
          scenario(CLUSTER, 12, gzip.withCount(2))
        },
        new Object[] {
          ResourceKind.REPLICA_FETCHER,
          scenario(large, 12, heavy()),
          scenario(large.with(Setting.NUM_REPLICA_FETCHERS, 4), 12, heavy())
        },
        new Object[] {
          ResourceKind.REPLICA_FETCHER,
          scenario(zones, 1, big.with(Setting.ACKS, "all")),
          scenario(
              zones
                  .with(Setting.SOCKET_SEND_BUFFER_BYTES, -1)
                  .with(Setting.REPLICA_SOCKET_RECEIVE_BUFFER_BYTES, -1),
              1,
              big.with(Setting.ACKS, "all"))
        });
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("limits")
  void liftingTheNamedLimitRaisesThroughput(ResourceKind named, Scenario limited, Scenario lifted) {
    RunResult before = Simulator.run(limited);
    assertSaturated(before, named);
    assertThat(Simulator.run(lifted).get(PRODUCED_MB_PER_S))
        .isGreaterThan(1.4 * before.get(PRODUCED_MB_PER_S));
  }

  @Test
  void thePageCacheAbsorbsABurstButNotASustainedLoad() {
    ClusterSpec cluster =
        CLUSTER.withHardware(
            CLUSTER.hardware().with(Machine.MEMORY, 4e9).with(Machine.DISK_WRITE, 20e6));
    Rate burst =
        new Rate.Curve(List.of(new Rate.Point(0, 50_000), new Rate.Point(4 * SECOND, 1000)), false);
    RunResult absorbed =
        Simulator.run(scenario(cluster, 12, producer(burst)).withTimes(30 * SECOND, SECOND));
    assertThat(absorbed.get(Metric.PRODUCE_LATENCY_P50_MS)).isLessThan(10);
    assertThat(absorbed.get(OVERLOADED)).isZero();
    RunResult hidden = Simulator.run(scenario(cluster, 12, producer(perSecond(25_000))));
    assertThat(hidden.get(Metric.PRODUCE_LATENCY_P50_MS)).isLessThan(10);
    assertThat(hidden.get(OVERLOADED)).as("though the cache still hides it").isEqualTo(1);
  }

  @Test
  void aConsumerFarBehindReadsFromDisk() {
    ClusterSpec cluster =
        CLUSTER.withHardware(
            CLUSTER.hardware().with(Machine.MEMORY, 1e8).with(Machine.DISK_SIZE, 1e12));
    Scenario base =
        scenario(cluster, 6, producer(perSecond(40_000))).withTimes(20 * SECOND, 10 * SECOND);
    GroupSpec group = GroupSpec.of("g", "t", 3);
    double caughtUp = Simulator.run(base.withGroups(group)).get(BROKER_DISK_UTILISATION);
    RunResult behind = Simulator.run(base.withGroups(group.withProcessingNanos(150 * MICROSECOND)));
    double readShare =
        behind.get(CONSUMED_RECORDS_PER_S) * 1000 / 3 / cluster.hardware().get(Machine.DISK_READ);
    assertThat(behind.get(BROKER_DISK_UTILISATION) - caughtUp)
        .isCloseTo(readShare, withinPercentage(25));
    assertThat(behind.get(OVERLOADED)).isEqualTo(1);
  }

  @Test
  void aNewBrokerCopiesOldDataAtItsThrottle() {
    TopicSpec topic = TopicSpec.of("t", 12, 3).withSizeBytes(4_000_000_000L);
    RunResult run =
        Simulator.run(
            Scenario.of(CLUSTER, topic)
                .withTimes(100 * SECOND, SECOND)
                .withEvents(
                    EventSpec.of(SECOND, EventSpec.Action.ADD_BROKER, "")
                        .withThrottle(50_000_000)));
    // A quarter of three copies moves.
    assertThat(run.get(Metric.UNDER_REPLICATED_MS))
        .isCloseTo(1000 * 3e9 / 50e6, withinPercentage(10));
  }

  @Test
  void tlsCostsCpu() {
    ClusterSpec c = CLUSTER;
    ClusterSpec encrypted =
        new ClusterSpec(
            c.metadata(),
            c.kafka(),
            3,
            3,
            1,
            List.of(),
            c.hardware(),
            c.controllerHardware(),
            false,
            true,
            c.config(),
            null);
    ProducerSpec producer =
        producer(perSecond(100_000))
            .with(Setting.BATCH_SIZE, 1 << 20)
            .with(Setting.LINGER_MS, 100)
            .withCount(2);
    double extra =
        Simulator.run(scenario(encrypted, 6, producer)).get(Metric.BROKER_CPU_CORES)
            - Simulator.run(scenario(c, 6, producer)).get(Metric.BROKER_CPU_CORES);
    // A byte is received by its leader, and sent to and received by two followers. Sending also
    // copies it.
    assertThat(extra)
        .isCloseTo(
            100e6
                / 1024
                * (5 * c.hardware().cpuNanos(DataCost.TLS_KIB)
                    + 2 * c.hardware().cpuNanos(DataCost.SOCKET_KIB))
                / 1e9,
            withinPercentage(15));
  }

  @Test
  void sendingFlatOutGivesTheSustainedRateHoweverLargeTheCache() {
    Hardware hardware =
        CLUSTER.hardware().with(Machine.MEMORY, 256e9).with(Machine.DISK_WRITE, 50e6);
    assertThat(
            Simulator.run(scenario(CLUSTER.withHardware(hardware), 12, heavy()))
                .get(PRODUCED_MB_PER_S))
        .isCloseTo(50, withinPercentage(10));
  }

  @Test
  void aPeakBeyondCapacityIsReportedWheneverItComes() {
    BiFunction<Integer, Integer, RunResult> peak =
        (from, to) ->
            Simulator.run(
                scenario(
                        withFigure(Machine.NETWORK, 10e6),
                        3,
                        producer(
                            new Rate.Curve(
                                List.of(
                                    new Rate.Point(0, 1000),
                                    new Rate.Point(from * SECOND, 30_000),
                                    new Rate.Point(to * SECOND, 1000)),
                                false)))
                    .withTimes(60 * SECOND, SECOND));
    assertThat(peak.apply(55, 70).get(OVERLOADED)).isEqualTo(1);
    RunResult passed = peak.apply(10, 15);
    assertThat(passed.get(OVERLOADED)).isZero();
    assertThat(passed.get(Metric.MAX_BACKLOG_RECORDS))
        .as("what the buffer can't hold")
        .isBetween(50_000.0, 80_000.0);
    assertThat(passed.notices()).contains(new Notice.FellBehind("p"));
  }

  @Test
  void writesStillStuckAtTheEndCountTowardsLatency() {
    RunResult run =
        Simulator.run(
            scenario(CLUSTER, 6, producer(perSecond(200)))
                .withEvents(EventSpec.of(3 * SECOND, EventSpec.Action.FREEZE, "broker-1")));
    assertThat(run.get(Metric.PRODUCE_LATENCY_MAX_MS)).isCloseTo(4000, within(100.0));
  }

  @Test
  void aConsumerReturnsToItsOwnZoneAfterTheBrokerThereDoes() {
    ClusterSpec cluster =
        CLUSTER.withZones(3).with(Setting.REPLICA_SELECTOR_CLASS, "RackAwareReplicaSelector");
    Scenario calm =
        scenario(cluster, 6, producer(perSecond(200)).withCount(3).withKeys(Keys.RANDOM))
            .withGroups(GroupSpec.of("g", "t", 1).with(Setting.CLIENT_RACK, "auto"))
            .withTimes(90 * SECOND, 50 * SECOND);
    Scenario restarted =
        calm.withEvents(
            EventSpec.of(SECOND, EventSpec.Action.KILL, "broker-1"),
            EventSpec.of(20 * SECOND, EventSpec.Action.START, "broker-1"));
    assertThat(Simulator.run(restarted).get(CROSS_ZONE_MB_PER_S))
        .isCloseTo(Simulator.run(calm).get(CROSS_ZONE_MB_PER_S), withinPercentage(5));
  }

  @Test
  void diskNeedFollowsEachProducersOwnRecordsAndACyclesMean() {
    ProducerSpec cycling = producer(new Rate.Cycle(1000, 19_000, 86_400 * SECOND, 0));
    Scenario scenario =
        Scenario.of(
                CLUSTER,
                TopicSpec.of("t", 6, 3),
                TopicSpec.of("tiny", 1, 3).with(Setting.RETENTION_MS, 1000))
            .withTimes(3 * SECOND, SECOND)
            .withProducers(cycling, ProducerSpec.of("q", "tiny", Rate.max(), 10));
    assertThat(Simulator.run(scenario).get(DISK_NEEDED_GB))
        .isCloseTo(10e6 * 7 * 86_400 / 1e9, withinPercentage(2));
  }

  @Test
  void diskNeedIsRateTimesRetention() {
    ClusterSpec cluster = CLUSTER.with(Setting.RETENTION_MS, 48 * 3_600_000L);
    RunResult run = Simulator.run(scenario(cluster, 6, producer(perSecond(10_000))));
    assertThat(run.get(DISK_NEEDED_GB)).isCloseTo(10e6 * 48 * 3600 / 1e9, withinPercentage(2));

    assertThat(Simulator.run(scenario(CLUSTER, 6, producer(perSecond(100)))).get(DISK_FULL_HOURS))
        .isNaN();
  }

  @Test
  void thePriceOfCrossZoneTrafficMatchesTheSimulatedTraffic() {
    ClusterSpec cluster = ClusterSpec.of(MetadataMode.KRAFT, 6);
    ProducerSpec producer =
        producer(perSecond(30_000))
            .withCount(6)
            .with(Setting.LINGER_MS, 20)
            .with(Setting.BATCH_SIZE, 131_072);
    Scenario zoned =
        scenario(cluster.withZones(3), 36, producer)
            .withGroups(groups(2))
            .withTimes(20 * SECOND, 2 * SECOND);
    double dollars =
        Bill.estimate(zoned).total() - Bill.estimate(zoned.withCluster(cluster)).total();
    assertThat(Simulator.run(zoned).get(CROSS_ZONE_MB_PER_S) * 1e6 * 730 * 3600 / 0x1p30 * 0.02)
        .isCloseTo(dollars, withinPercentage(6));
  }

  @Test
  void aRunIsAFunctionOfItsScenario() {
    Scenario scenario =
        scenario(CLUSTER, 30, producer(perSecond(5000)).withKeys(new Keys(1000, 1.1)))
            .withGroups(groups(1))
            .withTimes(30 * SECOND, SECOND)
            .withEvents(EventSpec.of(5 * SECOND, EventSpec.Action.KILL, "broker"));
    assertThat(Simulator.run(scenario))
        .isEqualTo(Simulator.run(scenario))
        .isNotEqualTo(Simulator.run(scenario.withSeed(2)));
  }

  @Test
  void eventsFollowRequestsAndNotRecordsOrIdlePartitions() {
    ToLongFunction<Scenario> events =
        scenario -> {
          Simulator simulator = new Simulator(scenario);
          simulator.finish();
          return simulator.cluster().simulation().eventsFired();
        };
    long large = events.applyAsLong(scenario(CLUSTER, 12, producer(perSecond(20_000))));
    assertThat(
            events.applyAsLong(
                scenario(CLUSTER, 12, ProducerSpec.of("p", "t", perSecond(200_000), 100))))
        .isLessThan(large * 3 / 2);
    assertThat(events.applyAsLong(Scenario.of(CLUSTER, TopicSpec.of("t", 100_000, 3))))
        .isEqualTo(events.applyAsLong(Scenario.of(CLUSTER, TopicSpec.of("t", 1, 3))));
  }

  private static void assertSaturated(RunResult run, ResourceKind... kinds) {
    assertThat(run.bottleneck().resource().kind()).isIn((Object[]) kinds);
    assertThat(run.bottleneck().saturation()).isNotEqualTo(Bottleneck.Saturation.NONE);
  }
}
