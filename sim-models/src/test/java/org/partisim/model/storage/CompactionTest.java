package org.partisim.model.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.SECOND;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.partisim.model.Simulator;
import org.partisim.model.Traffic;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;
import org.partisim.model.workload.Compaction;
import org.partisim.model.workload.Retention;

class CompactionTest {
  private static final int KEYS = 1_000_000;
  private static final double LIVE_GB = KEYS * 1017 / 1e9;
  private static final TopicSpec TOPIC =
      TopicSpec.of("t", 3, 3)
          .with(Setting.CLEANUP_POLICY, "compact")
          .with(Setting.SEGMENT_BYTES, 1 << 20);
  private static final Scenario STEADY =
      Traffic.scenario(
              Traffic.CLUSTER,
              3,
              Traffic.producer(Traffic.perSecond(1000)).withKeys(new Keys(KEYS, 0)))
          .withTopic(TOPIC);

  private static double disk(TopicSpec topic) {
    return Simulator.run(STEADY.withTopic(topic)).get(Metric.DISK_NEEDED_GB);
  }

  /** A log is cleaned when its dirty part is this share of the whole. */
  @ParameterizedTest
  @ValueSource(doubles = {0.1, 0.5, 0.8})
  void theDiskHoldsTheLiveKeysAndTheDirtyShare(double ratio) {
    assertThat(disk(TOPIC.with(Setting.MIN_DIRTY_RATIO, ratio)))
        .isCloseTo(LIVE_GB / (1 - ratio), withinPercentage(5));
  }

  @Test
  void theLagsAndRetentionBoundWhatIsDirty() {
    assertThat(disk(TOPIC.with(Setting.MIN_COMPACTION_LAG_MS, 3_600_000)))
        .isCloseTo(2 * LIVE_GB + 3.6, withinPercentage(5));
    assertThat(disk(TOPIC.with(Setting.MAX_COMPACTION_LAG_MS, 60_000))).isLessThan(1.15 * LIVE_GB);
    assertThat(
            disk(
                TOPIC
                    .with(Setting.CLEANUP_POLICY, "compact,delete")
                    .with(Setting.RETENTION_MS, 60_000)))
        .isLessThan(LIVE_GB / 2);
  }

  @Test
  void keysThatAllDifferFillTheDisk() {
    RunResult run =
        Simulator.run(STEADY.withProducers(STEADY.producers().get(0).withKeys(Keys.RANDOM)));
    assertThat(run.notices()).anyMatch(Notice.DiskFills.class::isInstance);
  }

  @Test
  void cleaningMoreOftenCostsDiskAndCpu() {
    RunResult seldom = Simulator.run(STEADY);
    RunResult often = Simulator.run(STEADY.withTopic(TOPIC.with(Setting.MIN_DIRTY_RATIO, 0.05)));
    assertThat(often.get(Metric.BROKER_DISK_UTILISATION))
        .isGreaterThan(3 * seldom.get(Metric.BROKER_DISK_UTILISATION));
    assertThat(often.get(Metric.BROKER_CPU_CORES))
        .isGreaterThan(seldom.get(Metric.BROKER_CPU_CORES));
  }

  @Test
  void aThrottledCleanerLeavesLessHeadroom() {
    // It reads three bytes and writes one for each of the megabyte a second that comes in.
    RunResult run =
        Simulator.run(
            STEADY.withCluster(Traffic.CLUSTER.with(Setting.CLEANER_BYTES_PER_SECOND, 8e6)));
    assertThat(run.get(Metric.HEADROOM)).isCloseTo(0.5, within(0.03));
  }

  @Test
  void aReplayReadsOnlyWhatIsLeft() {
    RunResult run =
        Simulator.run(
            STEADY
                .withGroups(GroupSpec.of("g", "t", 3))
                .withEvents(EventSpec.of(3 * SECOND, EventSpec.Action.REPLAY, "g")));
    assertThat(run.get(Metric.REPLAYED_RECORDS)).isBetween(1.0 * KEYS, 2.0 * KEYS);
    assertThat(run.get(Metric.EXPIRED_RECORDS)).isZero();
  }

  @Test
  void theSurvivorsAreAsManyAsWhenKeysAreDrawnOneByOne() {
    Compaction compaction = new Retention(STEADY, TOPIC.withPartitions(1000)).compaction();
    Random random = new Random(1);
    double drawn =
        IntStream.range(0, 50)
            .mapToLong(
                trial ->
                    IntStream.concat(IntStream.range(0, 300), random.ints(800, 0, 1000))
                        .distinct()
                        .count())
            .average()
            .orElseThrow();
    assertThat(compaction.survivors(300, 800)).isCloseTo(drawn, withinPercentage(1));
  }
}
