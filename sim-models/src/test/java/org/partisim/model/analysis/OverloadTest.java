package org.partisim.model.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.SECOND;

import com.google.common.collect.Iterables;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.partisim.model.Simulator;
import org.partisim.model.Traffic;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.ResourceId;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

/** Overload is demand above capacity, which these scenarios make easy to work out by hand. */
class OverloadTest {
  private static Scenario load(double perSecond, int seconds) {
    return Scenario.of(Traffic.CLUSTER, TopicSpec.of("t", 6, 3))
        .withTimes(seconds * SECOND, SECOND)
        .withProducers(
            ProducerSpec.of("p", "t", Traffic.perSecond(perSecond), 1000)
                .withKeys(Keys.RANDOM)
                .with(Setting.LINGER_MS, 50));
  }

  /** Two consumers that are each given so many times what they can process. */
  private static Scenario consumersAt(double load, double perSecond) {
    return load(perSecond, 10)
        .withGroups(
            GroupSpec.of("g", "t", 2).withProcessingNanos((long) (2 * load * SECOND / perSecond)));
  }

  private static EventSpec at(int seconds, EventSpec.Action action, String target) {
    return EventSpec.of(seconds * SECOND, action, target);
  }

  private static boolean wasExtended(RunResult run) {
    return run.notices().stream().anyMatch(Notice.Extended.class::isInstance);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.05, 10, 20_000})
  void consumersAreJudgedAlikeAtAnyRate(double perSecond) {
    RunResult over = Simulator.run(consumersAt(1.03, perSecond));
    RunResult under = Simulator.run(consumersAt(0.8, perSecond));

    assertThat(over.get(Metric.OVERLOADED)).isOne();
    assertThat(over.get(Metric.HEADROOM)).isZero();
    assertThat(over.groups().get(0).metrics()).containsEntry(Metric.OVERLOADED, 1.0);
    assertThat(over.topics().get(0).metrics()).containsEntry(Metric.OVERLOADED, 0.0);
    assertThat(under.get(Metric.OVERLOADED)).isZero();
    assertThat(under.get(Metric.HEADROOM)).isCloseTo(0.2, within(0.04));
  }

  @Test
  void aRunThatLeavesNoDoubtIsNotExtended() {
    assertThat(wasExtended(Simulator.run(consumersAt(0.5, 2000)))).isFalse();
    assertThat(wasExtended(Simulator.run(consumersAt(2, 2000)))).isFalse();
  }

  @Test
  void aSlowDiskIsOverloadedLongBeforeThePageCacheIsFull() {
    Scenario scenario = load(1050, 5).withCluster(Traffic.withFigure(Machine.DISK_WRITE, 1e6));

    RunResult run = Simulator.run(scenario);

    assertThat(run.get(Metric.OVERLOADED)).isOne();
    assertThat(run.bottleneck().resource().kind()).isEqualTo(ResourceKind.BROKER_DISK);
  }

  @Test
  void aCycleIsOverloadedAtItsPeakAlthoughTheRunEndsAtItsLow() {
    Scenario even = consumersAt(0.8, 100).withTimes(600 * SECOND, SECOND);
    Rate cycle = new Rate.Cycle(10, 150, 600 * SECOND, 300 * SECOND);

    assertThat(
            Simulator.run(even.withProducers(even.producers().get(0).withRate(cycle)))
                .get(Metric.OVERLOADED))
        .isOne();
  }

  @Test
  void aShortBurstIsNoOverload() {
    Scenario even = consumersAt(0.5, 100).withTimes(30 * SECOND, SECOND);
    Rate burst =
        new Rate.Curve(
            List.of(
                new Rate.Point(0, 100),
                new Rate.Point(25 * SECOND, 600),
                new Rate.Point(29 * SECOND, 100)),
            false);

    RunResult run = Simulator.run(even.withProducers(even.producers().get(0).withRate(burst)));

    assertThat(run.get(Metric.OVERLOADED)).isZero();
    assertThat(wasExtended(run)).isTrue();
  }

  @Test
  void aFaultAtTheEndIsFollowedUntilItHasSettled() {
    RunResult late =
        Simulator.run(load(500, 10).withEvents(at(9, EventSpec.Action.KILL, "broker-1")));
    RunResult whole =
        Simulator.run(load(500, 60).withEvents(at(9, EventSpec.Action.KILL, "broker-1")));

    assertThat(wasExtended(late)).isTrue();
    assertThat(wasExtended(whole)).isFalse();
    assertThat(late.get(Metric.OVERLOADED)).isZero();
    assertThat(late.get(Metric.UNAVAILABLE_MS))
        .isCloseTo(whole.get(Metric.UNAVAILABLE_MS), withinPercentage(1));
    assertThat(late.settled().get(Metric.PRODUCED_RECORDS_PER_S))
        .isCloseTo(500, withinPercentage(10));
    assertThat(Iterables.getLast(late.timeline()).seconds()).isEqualTo(10);
    assertThat(late.get(Metric.PRODUCED_RECORDS_PER_S))
        .as("of the stated duration")
        .isLessThan(480);
  }

  @Test
  void aClusterThatCannotCarryItsLoadWithoutABrokerFailsAlthoughThatComesBack() {
    // Each broker sends two thirds of the load to its followers and a third to each group.
    Scenario scenario =
        load(680, 90)
            .withCluster(Traffic.withFigure(Machine.NETWORK, 1e6))
            .withGroups(GroupSpec.of("g", "t", 2), GroupSpec.of("h", "t", 2));

    assertThat(Simulator.run(scenario).get(Metric.OVERLOADED)).isZero();
    assertThat(
            Simulator.run(
                    scenario.withEvents(
                        at(5, EventSpec.Action.SHUTDOWN, "broker-1"),
                        at(25, EventSpec.Action.START, "broker-1")))
                .notices())
        .anyMatch(
            notice ->
                notice instanceof Notice.Overloaded over
                    && over.resource().kind() == ResourceKind.BROKER_NETWORK_OUT);
  }

  @Test
  void anOverloadThatAnEventCuresLeavesNoHeadroomButDoesNotFail() {
    RunResult run =
        Simulator.run(
            consumersAt(1.2, 100)
                .withTimes(60 * SECOND, SECOND)
                .withEvents(at(10, EventSpec.Action.ADD_CONSUMER, "g")));

    assertThat(run.get(Metric.OVERLOADED)).isZero();
    assertThat(run.get(Metric.HEADROOM)).isZero();
  }

  @Test
  void writesThatAreRefusedAreNotCalledOverload() {
    Scenario scenario =
        load(100, 40)
            .withCluster(Traffic.CLUSTER.with(Setting.MIN_INSYNC_REPLICAS, 3))
            .withEvents(at(5, EventSpec.Action.KILL, "broker-2"));

    RunResult run = Simulator.run(scenario);

    assertThat(run.notices())
        .contains(new Notice.CannotWrite("t", 6, Notice.WriteBlock.MIN_INSYNC_REPLICAS, 2, 3, 3));
    assertThat(run.get(Metric.UNWRITABLE_PARTITIONS)).isEqualTo(6);
    assertThat(run.get(Metric.OVERLOADED)).isZero();
    assertThat(run.bottleneck().resource())
        .isEqualTo(ResourceId.ofEntry(ResourceKind.MIN_INSYNC_REPLICAS, "t"));
  }

  @Test
  void withoutAControllerALostBrokersPartitionsCannotTakeWrites() {
    RunResult run =
        Simulator.run(
            load(100, 20)
                .withEvents(
                    at(2, EventSpec.Action.KILL, "controller-1"),
                    at(2, EventSpec.Action.KILL, "controller-2"),
                    at(5, EventSpec.Action.KILL, "broker-2")));

    assertThat(run.notices())
        .anyMatch(
            notice ->
                notice instanceof Notice.CannotWrite topic
                    && topic.cause() == Notice.WriteBlock.NO_CONTROLLER);
    assertThat(run.get(Metric.OVERLOADED)).isZero();
  }

  @Test
  void aGroupWithoutConsumersIsOverloaded() {
    RunResult run =
        Simulator.run(
            load(500, 30)
                .withGroups(GroupSpec.of("g", "t", 1))
                .withEvents(at(25, EventSpec.Action.STOP_CONSUMER, "g")));

    assertThat(run.notices()).contains(new Notice.BacklogGrows(Notice.Backlog.GROUP, "g", 0));
  }
}
