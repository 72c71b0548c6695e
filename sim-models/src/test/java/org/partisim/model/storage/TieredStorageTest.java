package org.partisim.model.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import org.junit.jupiter.api.Test;
import org.partisim.model.Simulator;
import org.partisim.model.Traffic;
import org.partisim.model.capacity.Bill;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

class TieredStorageTest {
  private static final double DAY_GB = 86_400.0 * 5000 * 1010 / 1e9;
  private static final TopicSpec LOCAL =
      TopicSpec.of("t", 12, 3)
          .with(Setting.SEGMENT_BYTES, 10 << 20)
          .with(Setting.RETENTION_MS, 86_400_000);
  private static final TopicSpec TIERED =
      LOCAL.with(Setting.REMOTE_STORAGE, true).with(Setting.LOCAL_RETENTION_MS, 8_640_000);
  private static final Scenario STEADY =
      Traffic.scenario(Traffic.CLUSTER, 12, Traffic.producer(Traffic.perSecond(5000)))
          .withTopic(TIERED);
  private static final Scenario REPLAY =
      STEADY
          .withTimes(20 * SECOND, 2 * SECOND)
          .withGroups(GroupSpec.of("g", "t", 3))
          .withEvents(EventSpec.of(2 * SECOND, EventSpec.Action.REPLAY, "g"));

  @Test
  void theDisksHoldTheLocalRetentionAndTheRemoteTierOneCopyOfAll() {
    RunResult run = Simulator.run(STEADY);
    assertThat(run.get(Metric.DISK_NEEDED_GB)).isCloseTo(DAY_GB / 10, withinPercentage(7));
    assertThat(run.get(Metric.REMOTE_STORAGE_GB)).isCloseTo(DAY_GB, withinPercentage(2));
    assertThat(run.get(Metric.REMOTE_STORAGE_USD))
        .isCloseTo(
            DAY_GB * 1e9 / 0x1p30 * Traffic.CLUSTER.hardware().get(Machine.REMOTE_PRICE),
            withinPercentage(2));
    assertThat(Bill.estimate(STEADY).total())
        .isCloseTo(run.get(Metric.MONTHLY_COST_USD), withinPercentage(2));
    assertThat(Simulator.run(STEADY.withTopic(LOCAL)).get(Metric.REMOTE_STORAGE_GB)).isZero();
  }

  @Test
  void aLimitOnLocalBytesHoldsForEachPartition() {
    assertThat(
            Simulator.run(
                    STEADY.withTopic(TIERED.with(Setting.LOCAL_RETENTION_BYTES, 1_000_000_000)))
                .get(Metric.DISK_NEEDED_GB))
        .isBetween(12.0, 15.0);
  }

  @Test
  void uploadsAreOneMoreCopyOnTheLeadersNetwork() {
    Scenario read = STEADY.withGroups(GroupSpec.of("g", "t", 3));
    // A leader sends to two followers and a group, and now also to remote storage.
    assertThat(
            Simulator.run(read).get(Metric.BROKER_NETWORK_UTILISATION)
                / Simulator.run(read.withTopic(LOCAL)).get(Metric.BROKER_NETWORK_UTILISATION))
        .isCloseTo(4 / 3.0, withinPercentage(8));
  }

  @Test
  void uploadsThatCannotKeepUpAreOverload() {
    RunResult run =
        Simulator.run(
            STEADY.withCluster(
                Traffic.CLUSTER.with(Setting.REMOTE_COPY_BYTES_PER_SECOND, 1_000_000)));
    assertThat(run.get(Metric.OVERLOADED)).isOne();
    assertThat(run.bottleneck().resource().kind()).isEqualTo(ResourceKind.REMOTE_UPLOADS);
  }

  @Test
  void aMoveCopiesOnlyTheLocalPart() {
    Scenario grown =
        STEADY.withEvents(
            EventSpec.of(3 * SECOND, EventSpec.Action.ADD_BROKER, "").withThrottle(50_000_000));
    assertThat(
            Simulator.run(grown).get(Metric.REASSIGNMENT_MS)
                / Simulator.run(grown.withTopic(LOCAL)).get(Metric.REASSIGNMENT_MS))
        .isCloseTo(0.1, withinPercentage(30));
  }

  @Test
  void remoteReadsWaitForTheStoreAndForThreads() {
    double usual = Simulator.run(REPLAY).get(Metric.CONSUMED_RECORDS_PER_S);
    ClusterSpec far =
        Traffic.CLUSTER.withHardware(
            Traffic.CLUSTER.hardware().with(Machine.REMOTE_LATENCY, 400.0 * MILLISECOND));
    assertThat(Simulator.run(REPLAY.withCluster(far)).get(Metric.CONSUMED_RECORDS_PER_S))
        .isLessThan(usual / 2);
    // One thread on each of three brokers reads a mebibyte in 112 ms.
    assertThat(
            Simulator.run(
                    REPLAY.withCluster(Traffic.CLUSTER.with(Setting.REMOTE_READER_THREADS, 1)))
                .get(Metric.CONSUMED_RECORDS_PER_S))
        .isLessThan(usual / 2)
        .isCloseTo(3 * 1038 / 0.112, withinPercentage(15));
    assertThat(
            Simulator.run(
                    REPLAY.withCluster(
                        Traffic.CLUSTER.with(Setting.REMOTE_FETCH_BYTES_PER_SECOND, 5_000_000)))
                .get(Metric.CONSUMED_RECORDS_PER_S))
        .isCloseTo(15_000, withinPercentage(15));
  }
}
