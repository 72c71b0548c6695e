package org.partisim.model.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.partisim.core.RandomStream;
import org.partisim.core.Time;
import org.partisim.model.Simulator;
import org.partisim.model.analysis.Cluster;
import org.partisim.model.client.producer.ProducerEntry;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.operations.Group;
import org.partisim.model.probe.ReplicaView;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;
import org.partisim.model.storage.LogStart;

/**
 * Transactions, share groups, compaction and tiers keep their promises under random faults. {@code
 * -Dschedules=10000} runs more, and {@code -Dschedules=1 -DfirstSeed=N} repeats a failure.
 */
class RandomFeatureFaultsTest {
  private static final int KEYS = 50;

  /**
   * The schedules under which Kafka keeps what it has acknowledged, on a release with a feature.
   */
  private static Stream<RandomSchedule> schedules(Predicate<KafkaVersion> releases) {
    long first = Long.getLong("firstSeed", 0);
    return LongStream.range(first, first + Long.getLong("schedules", 40))
        .mapToObj(RandomSchedule::new)
        .filter(
            schedule ->
                schedule.keepsAcknowledgedRecords()
                    && releases.test(schedule.scenario().cluster().kafka()));
  }

  /** With a topic that deletes nothing in the run, small internal topics, and some more events. */
  private static Scenario keepingAll(
      Scenario faults, RandomStream random, String target, EventSpec.Action... actions) {
    List<EventSpec> events = new ArrayList<>(faults.events());
    for (EventSpec.Action action : actions) {
      events.add(EventSpec.of(random.nextLong(RandomSchedule.FAULTS_END), action, target));
    }
    events.sort(Comparator.comparingLong(EventSpec::atNanos));
    return faults
        .withEvents(events)
        .withTopic(faults.topics().get(0).with(Setting.RETENTION_MS, 3_600_000))
        .withCluster(
            faults
                .cluster()
                .with(Setting.OFFSETS_TOPIC_PARTITIONS, 2)
                .with(Setting.TRANSACTION_TOPIC_PARTITIONS, 2)
                .with(Setting.SHARE_TOPIC_PARTITIONS, 2));
  }

  private static GroupSpec group(int consumers) {
    return GroupSpec.of("g", RandomSchedule.TOPIC, consumers)
        .with(Setting.METADATA_MAX_AGE_MS, 20_000)
        .with(Setting.AUTO_OFFSET_RESET, "earliest");
  }

  private static void check(Scenario scenario, Checker promise) {
    CheckedRun.run(
        scenario,
        List.of(
            new OneLeaderPerEpoch(),
            new HighWatermarkWithinIsr(),
            new NothingAcknowledgedIsLost(),
            promise));
  }

  private static long differentRecords(Simulator simulator, RunResult result) {
    double seconds = Time.toSeconds(simulator.cluster().scenario().durationNanos());
    return Math.round(
        result.get(Metric.CONSUMED_RECORDS_PER_S) * seconds
            - result.get(Metric.REPROCESSED_RECORDS));
  }

  private static IntStream partitions(Cluster running) {
    return IntStream.range(0, running.history().partitionCount())
        .filter(
            id ->
                !running.history().isInternal(id)
                    && running.history().stateAt(id, running.history().end()) != null);
  }

  private static Stream<ReplicaView> leaders(Cluster running) {
    return partitions(running)
        .filter(id -> running.history().latest(id).leader() != PartitionState.NO_LEADER)
        .mapToObj(id -> Checker.replica(running, running.history().latest(id).leader(), id))
        .filter(replica -> replica != null && replica.isLeader());
  }

  @Test
  void aReadCommittedGroupSeesEachCommittedRecordOnceAndNoAbortedOne() {
    schedules(kafka -> true)
        .forEach(
            schedule -> {
              RandomStream random = new RandomStream(schedule.scenario().seed()).split(2);
              ProducerSpec producer =
                  schedule
                      .scenario()
                      .producers()
                      .get(0)
                      .withCount(3)
                      .withTransactionNanos(50 * MILLISECOND + random.nextLong(3 * SECOND))
                      .with(Setting.TRANSACTION_TIMEOUT_MS, 5000 + random.nextInt(30_000));
              check(
                  keepingAll(schedule.scenario(), random, "p", EventSpec.Action.KILL_PRODUCER)
                      .withProducers(producer)
                      .withGroups(group(2).with(Setting.ISOLATION_LEVEL, "read_committed")),
                  new Checker() {
                    @Override
                    public void finish(Simulator simulator, RunResult result) {
                      ProducerEntry.Counts counts = simulator.cluster().producers().get(0).counts();
                      assertThat(differentRecords(simulator, result))
                          .as("records seen")
                          .isEqualTo(counts.acknowledged() - counts.aborted());
                      leaders(simulator.cluster())
                          .forEach(
                              leader ->
                                  assertThat(leader.log().lastStableOffset(leader.highWatermark()))
                                      .as("last stable offset")
                                      .isEqualTo(leader.endOffset()));
                    }
                  });
            });
  }

  @Test
  void aShareGroupDeliversEachRecordOrGivesItUp() {
    schedules(kafka -> kafka.has(Feature.SHARE_GROUPS))
        .forEach(
            schedule -> {
              RandomStream random = new RandomStream(schedule.scenario().seed()).split(3);
              GroupSpec group =
                  group(3 + random.nextInt(8))
                      .withType(GroupSpec.Type.SHARE)
                      .withProcessingNanos(random.nextLong(2) * 40 * MILLISECOND)
                      .with(Setting.SHARE_LOCK_MS, 1000 + random.nextInt(10_000))
                      .with(Setting.SHARE_DELIVERIES, 2 + random.nextInt(4))
                      .with(Setting.SHARE_LOCKS, 100 + random.nextInt(500));
              check(
                  keepingAll(
                          schedule.scenario(),
                          random,
                          "g",
                          EventSpec.Action.KILL_CONSUMER,
                          EventSpec.Action.STOP_CONSUMER,
                          EventSpec.Action.ADD_CONSUMER)
                      .withGroups(group),
                  new Checker() {
                    @Override
                    public void finish(Simulator simulator, RunResult result) {
                      Cluster running = simulator.cluster();
                      Group members = running.groups().named("g");
                      for (int slot = 0; slot < members.subscription().size(); slot++) {
                        assertThat(members.committed(slot))
                            .as("start offset in slot " + slot)
                            .isEqualTo(
                                running.highWatermark(members.subscription().partition(slot)));
                      }
                      long written = partitions(running).mapToLong(running::highWatermark).sum();
                      assertThat(differentRecords(simulator, result))
                          .as("records processed")
                          .isBetween(written - (long) result.get(Metric.GIVEN_UP_RECORDS), written);
                    }
                  });
            });
  }

  /** Keys are counted and not named, so this holds the logs against the number of keys written. */
  @Test
  void compactionKeepsARecordForEachKey() {
    long[] removed = {0};
    schedules(kafka -> true)
        .forEach(
            schedule -> {
              Scenario scenario = keepingAll(schedule.scenario(), new RandomStream(0), "");
              TopicSpec topic =
                  scenario
                      .topics()
                      .get(0)
                      .withSizeBytes(0)
                      .with(Setting.CLEANUP_POLICY, "compact")
                      .with(Setting.SEGMENT_BYTES, 4096);
              double keys = (double) KEYS / topic.partitions();
              check(
                  scenario
                      .withTopic(topic)
                      .withProducers(scenario.producers().get(0).withKeys(new Keys(KEYS, 0)))
                      .withGroups(group(1)),
                  new Checker() {
                    @Override
                    public void check(Cluster running) {
                      leaders(running)
                          .forEach(
                              leader -> {
                                LogStart start = leader.log().start();
                                double written =
                                    keys
                                        * -Math.expm1(
                                            start.dirty().offset() * Math.log1p(-1 / keys));
                                assertThat(
                                        (double)
                                            (start.dirty().offset() - start.readable().offset()))
                                    .as("clean records")
                                    .isGreaterThanOrEqualTo(Math.floor(written));
                              });
                    }

                    @Override
                    public void finish(Simulator simulator, RunResult result) {
                      assertThat(result.get(Metric.EXPIRED_RECORDS)).isZero();
                      removed[0] +=
                          leaders(simulator.cluster())
                              .mapToLong(leader -> leader.log().localOffset())
                              .sum();
                    }
                  });
            });
    assertThat(removed[0]).isPositive();
  }

  @Test
  void nothingLeavesTheDiskBeforeItIsUploaded() {
    long[] offloaded = {0};
    schedules(kafka -> kafka.has(Feature.TIERED_STORAGE))
        .forEach(
            schedule -> {
              RandomStream random = new RandomStream(schedule.scenario().seed()).split(4);
              Scenario scenario =
                  keepingAll(schedule.scenario(), random, "g", EventSpec.Action.REPLAY);
              TopicSpec topic =
                  scenario
                      .topics()
                      .get(0)
                      .withSizeBytes(0)
                      .with(Setting.REMOTE_STORAGE, true)
                      .with(Setting.LOCAL_RETENTION_MS, 2000)
                      .with(Setting.SEGMENT_BYTES, 4096);
              ClusterSpec cluster =
                  scenario
                      .cluster()
                      .with(Setting.RETENTION_CHECK_INTERVAL_MS, 2000)
                      .with(
                          Setting.REMOTE_COPY_BYTES_PER_SECOND,
                          random.nextInt(2) == 0 ? 500 : 1_000_000);
              check(
                  scenario.withTopic(topic).withCluster(cluster).withGroups(group(2)),
                  new Checker() {
                    @Override
                    public void check(Cluster running) {
                      leaders(running)
                          .map(leader -> leader.log().start())
                          .forEach(
                              start ->
                                  assertThat(start.local().bytes())
                                      .as("first byte on the disk")
                                      .isLessThanOrEqualTo(start.uploadedByte()));
                    }

                    @Override
                    public void finish(Simulator simulator, RunResult result) {
                      Cluster running = simulator.cluster();
                      assertThat(result.get(Metric.EXPIRED_RECORDS)).isZero();
                      partitions(running)
                          .forEach(
                              id ->
                                  assertThat(simulator.analysis().polled("g", id))
                                      .as("read in " + id)
                                      .isEqualTo(running.highWatermark(id)));
                      offloaded[0] +=
                          leaders(running).mapToLong(leader -> leader.log().localOffset()).sum();
                    }
                  });
            });
    assertThat(offloaded[0]).isPositive();
  }
}
