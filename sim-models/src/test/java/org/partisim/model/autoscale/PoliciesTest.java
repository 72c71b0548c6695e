package org.partisim.model.autoscale;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.partisim.core.Time.SECOND;

import com.google.common.base.Splitter;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.partisim.model.spec.ScalingSpec;

class PoliciesTest {
  /** Feeds a scaler readings at its own pace, and does as it says. */
  private static final class Driver {
    private final Scaler scaler;
    private int size;
    private long now;
    private boolean committing = true;

    Driver(Target target, String name, int size, String options) {
      Policy policy = Policies.named(target, name);
      scaler = policy.start(Policies.read(policy, spec(name, options)));
      this.size = size;
    }

    /** The sizes after each reading, with the lag on the first of the partitions. */
    List<Integer> read(int times, int partitions, long lag, double busy) {
      List<Integer> sizes = new ArrayList<>();
      for (int i = 0; i < times; i++) {
        now += scaler.intervalNanos();
        long[] lags = new long[partitions];
        lags[0] = lag;
        long[] offsets = new long[partitions];
        offsets[0] = committing ? now / SECOND : 0;
        size =
            scaler
                .decide(new Reading(now, size, LongList.of(lags), LongList.of(offsets), busy))
                .size();
        sizes.add(size);
      }
      return sizes;
    }
  }

  private static ScalingSpec spec(String policy, String options) {
    return new ScalingSpec(
        policy, Splitter.on(' ').omitEmptyStrings().withKeyValueSeparator('=').split(options));
  }

  private static Driver keda(int size, String options) {
    return new Driver(Target.GROUP, "keda", size, options);
  }

  @Test
  void kedaDoublesFromFourWithoutABehaviorBlock() {
    assertThat(keda(1, "").read(7, 500, 1_000_000, 0)).containsExactly(4, 8, 16, 32, 64, 100, 100);
  }

  @Test
  void anyBehaviorBlockBringsTheDocumentedSteps() {
    assertThat(keda(1, "behavior.scaleDown.selectPolicy=Max").read(3, 500, 1_000_000, 0))
        .containsExactly(5, 10, 20);
  }

  @Test
  void theHpaIgnoresATenthAndWaitsFiveMinutesToScaleDown() {
    Driver driver = keda(10, "lagThreshold=100");
    assertThat(driver.read(2, 50, 1090, 0)).containsOnly(10);
    assertThat(driver.read(1, 50, 1110, 0)).containsOnly(12);
    assertThat(driver.read(19, 50, 250, 0)).containsOnly(12);
    assertThat(driver.read(1, 50, 250, 0)).containsOnly(3);
  }

  /** The example in Kubernetes' documentation: from 80 replicas to 72, then 64. */
  @Test
  void theLargerOfTwoScaleDownPoliciesWinsEachPeriod() {
    String down = " behavior.scaleDown.";
    Driver driver =
        keda(
            80,
            String.join(
                down,
                "",
                "stabilizationWindowSeconds=0",
                "policies.0.type=Pods",
                "policies.0.value=4",
                "policies.0.periodSeconds=60",
                "policies.1.type=Percent",
                "policies.1.value=10",
                "policies.1.periodSeconds=60"));
    assertThat(driver.read(5, 100, 100, 0)).containsExactly(72, 72, 72, 72, 64);
  }

  @Test
  void kedaScalesToZeroAfterItsCooldownAndBackOnLag() {
    Driver driver = keda(1, "cooldownPeriod=60");
    assertThat(driver.read(6, 3, 0, 0)).containsExactly(1, 1, 1, 1, 0, 0);
    assertThat(driver.read(1, 3, 1, 0)).containsExactly(1);
  }

  @ParameterizedTest
  @CsvSource({
    "'', 5, 1000, 5",
    "'', 5, 27, 6",
    "allowIdleConsumers=true, 5, 40, 8",
    "limitToPartitionsWithLag=true, 5, 1000, 1",
    "ensureEvenDistributionOfPartitions=true, 12, 24, 6",
    "minReplicaCount=7, 12, 1, 7",
  })
  void kedaSettlesWhereItsCapsSay(String options, int partitions, long lag, int expected) {
    assertThat(keda(1, "lagThreshold=5 " + options).read(5, partitions, lag, 0)).endsWith(expected);
  }

  @Test
  void aStuckPartitionIsExcludedOnRequest() {
    Driver driver = keda(1, "excludePersistentLag=true");
    driver.committing = false;
    assertThat(driver.read(30, 50, 1000, 0)).startsWith(4, 8).endsWith(1);
  }

  @ParameterizedTest
  @CsvSource({"12, 4", "8, 3", "6, 2"})
  void partitionsPerConsumerRoundsUp(int partitions, int consumers) {
    assertThat(
            new Driver(Target.GROUP, "partitions-per-consumer", 1, "partitions=3")
                .read(1, partitions, 0, 0))
        .containsExactly(consumers);
  }

  @Test
  void brokersFollowCpuWithAPauseAfterEachChange() {
    Driver driver = new Driver(Target.CLUSTER, "cpu", 3, "cooldown=3min");
    assertThat(driver.read(8, 1, 0, 3.5)).containsExactly(4, 4, 4, 5, 5, 5, 5, 5);
    assertThat(driver.read(1, 1, 0, 1.4)).containsExactly(4);
  }

  @Test
  void partitionsGrowOnlyWhileTheLagIsNotFalling() {
    Driver driver = new Driver(Target.TOPIC, "lag", 4, "cooldown=0s");
    assertThat(driver.read(1, 4, 20_000, 4)).containsExactly(8);
    assertThat(driver.read(1, 8, 15_000, 8)).containsExactly(8);
    assertThat(driver.read(1, 8, 10, 2)).containsExactly(3);
  }

  @Test
  void filledInDefaultsMeanTheSame() {
    ScalingSpec filled = Policies.check(Target.GROUP, spec("KEDA", "lagThreshold=7"));
    assertThat(filled.options())
        .containsEntry("maxReplicaCount", "100")
        .containsEntry("lagThreshold", "7");
    assertThat(filled.options().keySet()).noneMatch(name -> name.startsWith("behavior"));
    assertThat(Policies.check(Target.GROUP, filled)).isEqualTo(filled);
  }

  @ParameterizedTest
  @CsvSource({
    "GROUP, cpu, '', partitions-per-consumer",
    "GROUP, keda, lagTreshold=1, lagThreshold",
    "GROUP, keda, lagThreshold=0, whole number from 1",
    "GROUP, keda, pollingInterval=0, at least 1s",
    "GROUP, keda, minReplicaCount=101, is above maxReplicaCount",
    "GROUP, keda, behavior.scaleUp.policies.0.type=Pods, policies.0.value is missing",
    "GROUP, keda, behavior.scaleUp.selectPolicy=Most, one of Max",
    "CLUSTER, cpu, above=80, such as 0.8 or 80%",
    "CLUSTER, cpu, cooldown=300, expected a time",
  })
  void mistakesAreNamed(Target target, String policy, String options, String message) {
    assertThatThrownBy(() -> Policies.check(target, spec(policy, options)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }
}
