package org.partisim.model.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;
import static org.partisim.model.operations.GroupScenarios.growTo;
import static org.partisim.model.operations.GroupScenarios.producer;
import static org.partisim.model.operations.GroupScenarios.scenario;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.partisim.model.Simulator;
import org.partisim.model.operations.GroupScenarios.Protocol;
import org.partisim.model.profile.Hardware;
import org.partisim.model.profile.Machine;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.result.RunResult;
import org.partisim.model.result.ScalingAction;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.Config;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.MetadataMode;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.ScalingSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

class AutoscalingTest {
  private static Rate steps(double first, int seconds, double then) {
    return new Rate.Curve(
        List.of(new Rate.Point(0, first), new Rate.Point(seconds * SECOND, then)), false);
  }

  @Test
  void consumersFollowThePartitionCountAfterTheirStartUp() {
    GroupSpec group =
        Protocol.CONSUMER
            .group(1)
            .withAutoscale(new ScalingSpec("partitions-per-consumer", Map.of("start-up", "20s")));
    RunResult result = Simulator.run(scenario(group, 200, growTo(100 * SECOND, 16)));
    assertThat(result.scaling()).extracting(ScalingAction::to).containsExactly(4, 6);
    double seconds =
        200
            + result.scaling().stream()
                .mapToDouble(step -> (step.to() - step.from()) * (180 - step.atSeconds()))
                .sum();
    assertThat(result.metrics().get(Metric.CONSUMER_HOURS) * 3600)
        .isBetween(seconds - 0.01, seconds + 0.01);
  }

  @Test
  void kedaMeetsALoadAndScalesToZeroWhenItEnds() {
    GroupSpec group =
        Protocol.COOPERATIVE
            .group(1)
            .withProcessingNanos(30 * MILLISECOND)
            .withAutoscale(new ScalingSpec("keda", Map.of("lagThreshold", "50")));
    RunResult result =
        Simulator.run(scenario(group, 700).withProducers(producer(steps(120, 200, 0))));
    assertThat(result.scaling()).extracting(ScalingAction::to).startsWith(4, 8).endsWith(0);
    assertThat(result.metrics())
        .containsEntry(Metric.SCALING_REVERSALS, 1.0)
        .containsEntry(Metric.OVERLOADED, 0.0)
        .containsEntry(Metric.REPROCESSED_RECORDS, 0.0);
  }

  @Test
  void aLimitThatHoldsAGroupBackIsPointedOut() {
    GroupSpec group =
        Protocol.EAGER
            .group(1)
            .withProcessingNanos(30 * MILLISECOND)
            .withAutoscale(new ScalingSpec("keda", Map.of("maxReplicaCount", "2")));
    RunResult result = Simulator.run(scenario(group, 200));
    assertThat(result.metrics())
        .containsEntry(Metric.CONSUMERS_MAX, 2.0)
        .containsEntry(Metric.OVERLOADED, 1.0);
    assertThat(result.notices())
        .contains(new Notice.AutoscalerCapped("group g", "maxReplicaCount"));
  }

  @Test
  void aTopicGrowsUnderLagAndIsThenSaidToBeTooLarge() {
    TopicSpec topic =
        new TopicSpec(
            "t",
            1,
            2,
            3,
            List.of(),
            List.of(),
            0,
            Config.EMPTY,
            new ScalingSpec("lag", Map.of("above", "500", "max", "8", "cooldown", "1min")));
    RunResult result =
        Simulator.run(
            Scenario.of(ClusterSpec.of(MetadataMode.KRAFT, 3), topic)
                .withTimes(600 * SECOND, SECOND)
                .withProducers(
                    producer(steps(120, 200, 20)).with(Setting.METADATA_MAX_AGE_MS, 10_000))
                .withGroups(Protocol.CONSUMER.group(8).withProcessingNanos(50 * MILLISECOND)));
    assertThat(result.scaling()).extracting(ScalingAction::to).containsExactly(4, 8);
    assertThat(result.metrics().get(Metric.KEYS_MOVED_FRACTION)).isBetween(0.45, 0.55);

    assertThat(result.notices())
        .containsAnyOf(
            new Notice.FewerPartitionsWouldDo("t", 8, 2),
            new Notice.FewerPartitionsWouldDo("t", 8, 3));
  }

  @Test
  void brokersComeWithTheLoadAndGoNoFurtherThanTheReplicationFactor() {
    ClusterSpec usual = ClusterSpec.of(MetadataMode.KRAFT, 3);
    Hardware weak = usual.hardware().with(Machine.CORES, 1).with(Machine.CPU_SPEED, 0.25);
    ScalingSpec cpu =
        new ScalingSpec(
            "cpu",
            Map.of(
                "above",
                "12%",
                "below",
                "9%",
                "max",
                "4",
                "interval",
                "10s",
                "cooldown",
                "10s",
                "start-up",
                "5s"));
    ClusterSpec cluster = usual.withHardware(weak).withAutoscale(cpu);
    RunResult result =
        Simulator.run(
            scenario(Protocol.EAGER.group(1), 120)
                .withTopics(List.of(TopicSpec.of("t", 12, 3).withSizeBytes(0)))
                .withGroups()
                .withCluster(cluster)
                .withProducers(producer(steps(2000, 40, 0)).with(Setting.LINGER_MS, 5)));
    assertThat(result.scaling()).extracting(ScalingAction::to).containsExactly(4, 3);
    assertThat(result.metrics().get(Metric.LOST_RECORDS)).isZero();
  }
}
