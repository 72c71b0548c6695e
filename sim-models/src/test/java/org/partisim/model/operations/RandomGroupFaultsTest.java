package org.partisim.model.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;
import static org.partisim.model.spec.EventSpec.Action.ADD_CONSUMER;
import static org.partisim.model.spec.EventSpec.Action.KILL_CONSUMER;
import static org.partisim.model.spec.EventSpec.Action.ROLLING_RESTART;
import static org.partisim.model.spec.EventSpec.Action.STOP_CONSUMER;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.partisim.core.RandomStream;
import org.partisim.core.Time;
import org.partisim.model.Simulator;
import org.partisim.model.operations.GroupScenarios.Protocol;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.RunResult;
import org.partisim.model.safety.CheckedRun;
import org.partisim.model.safety.Checker;
import org.partisim.model.safety.RandomSchedule;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.Feature;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

/**
 * A group keeps its promises under random consumer events on top of random broker faults. That no
 * generation has two owners of a partition is checked by {@link Ownership} at every hand-over.
 * {@code -Dschedules=10000} runs more, and {@code -Dschedules=1 -DfirstSeed=N} repeats a failure.
 */
class RandomGroupFaultsTest {
  /** At the usual 20 ms a record, a backlog's batch outlasts this poll interval again and again. */
  private static final int EVICTING_POLL_MS = 3500;

  @Test
  void promisesHold() {
    long first = Long.getLong("firstSeed", 0);
    LongStream.range(first, first + Long.getLong("schedules", 100))
        .forEach(RandomGroupFaultsTest::check);
  }

  /**
   * A replay just before a kill, a fetch from a deposed leader, a last commit that is refused, and
   * a last position that no poll reached.
   */
  @ParameterizedTest
  @ValueSource(longs = {1085, 1344, 3674, 14_069})
  void promisesHoldInRareCases(long seed) {
    check(seed);
  }

  private static void check(long seed) {
    RandomSchedule schedule = new RandomSchedule(seed);
    List<Checker> checkers = new ArrayList<>(CheckedRun.promisesOf(schedule));
    if (schedule.keepsCommittedRecords()) {
      checkers.add(new AtLeastOnce());
    }
    CheckedRun.run(withGroup(schedule.scenario()), checkers);
  }

  @Test
  void aSeedFixesTheWholeRun() {
    for (long seed = 0; seed < 6; seed++) {
      Scenario scenario = withGroup(new RandomSchedule(seed).scenario());
      assertThat(Simulator.run(scenario)).isEqualTo(Simulator.run(scenario));
    }
  }

  private static Scenario withGroup(Scenario faults) {
    RandomStream random = new RandomStream(faults.seed()).split(1);
    KafkaVersion kafka = faults.cluster().kafka();
    int protocols =
        kafka.has(Feature.CONSUMER_PROTOCOL)
            ? 3
            : kafka.has(Feature.COOPERATIVE_REBALANCING) ? 2 : 1;
    Protocol protocol =
        List.of(Protocol.EAGER, Protocol.COOPERATIVE, Protocol.CONSUMER)
            .get(Math.max(random.nextInt(protocols), random.nextInt(protocols)));
    GroupSpec group =
        protocol
            .group(1 + random.nextInt(5))
            .withProcessingNanos(random.nextInt(3) == 0 ? 0 : 20 * MILLISECOND)
            .with(Setting.SESSION_TIMEOUT_MS, 4000 + random.nextInt(15_000))
            .with(Setting.MAX_POLL_INTERVAL_MS, random.nextInt(5) == 0 ? EVICTING_POLL_MS : 20_000)
            .with(Setting.AUTO_OFFSET_RESET, random.nextInt(2) == 0 ? "earliest" : "latest")
            .with(Setting.METADATA_MAX_AGE_MS, 20_000);
    if (protocol == Protocol.EAGER && random.nextInt(2) == 0) {
      group = group.with(Setting.ASSIGNMENT_STRATEGY, "sticky");
    }
    List<EventSpec> events = new ArrayList<>(faults.events());
    List<EventSpec.Action> actions =
        List.of(
            ADD_CONSUMER,
            ADD_CONSUMER,
            STOP_CONSUMER,
            KILL_CONSUMER,
            ROLLING_RESTART,
            EventSpec.Action.REPLAY);
    long at = 0;
    for (int left = 2 + random.nextInt(8); left > 0; left--) {
      // Half of the events follow hard on the one before.
      at =
          random.nextInt(2) == 0
              ? at + random.nextLong(SECOND)
              : random.nextLong(RandomSchedule.FAULTS_END / 2);
      events.add(
          EventSpec.of(at, actions.get(random.nextInt(actions.size())), "g")
              .withSpanNanos(1 + random.nextLong(5 * SECOND)));
    }
    events.add(EventSpec.of(RandomSchedule.FAULTS_END, ADD_CONSUMER, "g"));
    events.sort(Comparator.comparingLong(EventSpec::atNanos));
    ClusterSpec cluster =
        faults
            .cluster()
            .with(Setting.OFFSETS_TOPIC_PARTITIONS, 2)
            .with(Setting.GROUP_CONSUMER_SESSION_TIMEOUT_MS, 6000 + random.nextInt(15_000));
    return faults
        .withCluster(cluster)
        .withGroups(
            GroupScenarios.variant(
                group,
                kafka.has(Feature.STATIC_MEMBERSHIP) && random.nextInt(3) == 0,
                random.nextInt(3) == 0))
        .withEvents(events.toArray(EventSpec[]::new));
  }

  /**
   * No record is skipped unless it is reported as expired, and none is committed unread. Unless its
   * batches keep getting it evicted, the group also settles and commits everything.
   */
  private static final class AtLeastOnce implements Checker {
    @Override
    public void finish(Simulator simulator, RunResult result) {
      Group group = simulator.cluster().groups().all().iterator().next();

      boolean progresses =
          result.notices().stream().noneMatch(Notice.PollOverrun.class::isInstance);
      long polled = 0;
      for (int slot = 0; slot < group.subscription().size(); slot++) {
        int partition = group.subscription().partition(slot);
        polled += simulator.analysis().polled("g", partition);
        assertThat(group.committed(slot))
            .as("committed in slot " + slot)
            .isLessThanOrEqualTo(simulator.analysis().polled("g", partition));
        if (progresses) {
          assertThat(group.committed(slot))
              .as("reached in slot " + slot + " by " + group.spec().config())
              .isEqualTo(simulator.cluster().highWatermark(partition));
        }
      }
      double consumed =
          result.get(Metric.CONSUMED_RECORDS_PER_S) * Time.toSeconds(simulator.cluster().now());
      // The counts end with the stated duration, so they say nothing of a run that went on.
      if (simulator.cluster().now() == simulator.cluster().scenario().durationNanos()) {
        double different = Math.rint(consumed) - result.get(Metric.REPROCESSED_RECORDS);
        double expired = result.get(Metric.EXPIRED_RECORDS);
        double taken = polled + result.get(Metric.REPLAYED_RECORDS) - expired;
        // A record that was polled may still be in hand, or have expired after its consumer died.
        boolean allProcessed = group.spec().processingNanos() == 0 || (progresses && expired == 0);
        assertThat(different)
            .as("different records processed")
            .isBetween(allProcessed ? taken : 0, taken);
      }
      if (progresses) {
        assertThat(result.events())
            .filteredOn(
                event -> event.subject().equals("g") && event.action() != EventSpec.Action.REPLAY)
            .as("settled")
            .allMatch(event -> event.metrics().containsKey(Metric.REBALANCE_MS));
      }
    }
  }
}
