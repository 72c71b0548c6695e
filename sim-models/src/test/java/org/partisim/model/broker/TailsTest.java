package org.partisim.model.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.SECOND;

import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.partisim.model.Simulator;
import org.partisim.model.Traffic;
import org.partisim.model.profile.Figure;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Distribution;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

class TailsTest {
  private static final Scenario BUSY =
      Traffic.scenario(
              Traffic.CLUSTER,
              30,
              Traffic.producer(Traffic.perSecond(30_000))
                  .withCount(3)
                  .with(Setting.BATCH_SIZE, 262_144))
          .withTimes(40 * SECOND, 6 * SECOND);

  private static Scenario with(Scenario scenario, Figure figure, double value) {
    return scenario.withCluster(
        scenario.cluster().withHardware(scenario.cluster().hardware().with(figure, value)));
  }

  private static double p99(Scenario scenario) {
    return Simulator.run(scenario).get(Metric.PRODUCE_LATENCY_P99_MS);
  }

  @Test
  void aSmallHeapIsCollectedOftenEnoughToReachTheTail() {
    assertThat(p99(with(BUSY, Machine.HEAP, 64e6))).isGreaterThan(1.4 * p99(BUSY));
  }

  @Test
  void writeBackStallsGrowAsTheDiskFills() {
    assertThat(p99(with(BUSY, Machine.DISK_WRITE, 34e6)))
        .isGreaterThan(2 * p99(with(BUSY, Machine.DISK_WRITE, 300e6)));
  }

  @Test
  void rollingASegmentStallsAppendsUpToKafka36() {
    Scenario rolling =
        with(BUSY, Machine.DISK_WRITE, 60e6)
            .withTopics(List.of(BUSY.topics().get(0).with(Setting.SEGMENT_BYTES, 100_000_000)));
    IntToDoubleFunction tail =
        minor -> p99(rolling.withCluster(rolling.cluster().withKafka(new KafkaVersion(3, minor))));

    assertThat(tail.applyAsDouble(6)).isGreaterThan(3 * tail.applyAsDouble(7));
  }

  @Test
  void rareLargeRecordsReachTheTail() {
    ProducerSpec producer = Traffic.producer(Traffic.perSecond(2000));
    Distribution mix = Distribution.mixOf(Map.of(100.0, 999.0, 900_100.0, 1.0));
    ClusterSpec zones = Traffic.CLUSTER.withZones(3);

    assertThat(p99(Traffic.scenario(zones, 3, producer.withRecordSize(mix))))
        .isGreaterThan(1.5 * p99(Traffic.scenario(zones, 3, producer)));
  }

  @Test
  void aShortPauseOnlyDelaysAndALongOneMovesTheLeaders() {
    Scenario light =
        Traffic.scenario(
                Traffic.CLUSTER, 6, Traffic.producer(Traffic.perSecond(100)).withKeys(Keys.RANDOM))
            .withTimes(50 * SECOND, SECOND);
    EventSpec pause = EventSpec.of(5 * SECOND, EventSpec.Action.PAUSE, "broker-1");
    RunResult brief = Simulator.run(light.withEvents(pause.withSpanNanos(3 * SECOND)));
    RunResult fenced = Simulator.run(light.withEvents(pause.withSpanNanos(20 * SECOND)));

    assertThat(brief.get(Metric.PRODUCE_LATENCY_MAX_MS)).isCloseTo(3000, withinPercentage(3));
    assertThat(brief.get(Metric.LEADERS_MOVED)).isZero();
    assertThat(fenced.get(Metric.LEADERS_MOVED)).isEqualTo(2);
    assertThat(fenced.get(Metric.LOST_RECORDS)).isZero();
  }

  @Test
  void aFlushIntervalDoesNothingWithoutItsScheduler() {
    Scenario brief = with(BUSY, Machine.DISK_IOPS, 3000).withTimes(8 * SECOND, 2 * SECOND);
    ClusterSpec flushing = brief.cluster().with(Setting.FLUSH_MS, 100);
    double usual = Simulator.run(brief).get(Metric.BROKER_DISK_UTILISATION);

    assertThat(Simulator.run(brief.withCluster(flushing)).get(Metric.BROKER_DISK_UTILISATION))
        .isEqualTo(usual);
    assertThat(
            Simulator.run(
                    brief.withCluster(flushing.with(Setting.FLUSH_SCHEDULER_INTERVAL_MS, 100)))
                .get(Metric.BROKER_DISK_UTILISATION))
        .isGreaterThan(1.2 * usual);
  }
}
