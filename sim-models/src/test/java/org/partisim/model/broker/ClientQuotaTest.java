package org.partisim.model.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.metrics.MetricConfig;
import org.junit.jupiter.api.Test;
import org.partisim.model.Simulator;
import org.partisim.model.Traffic;
import org.partisim.model.result.Metric;
import org.partisim.model.result.ResourceKind;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

class ClientQuotaTest {
  private static final double QUOTA = 200_000;
  private static final Scenario STEADY =
      Traffic.scenario(Traffic.CLUSTER, 6, Traffic.producer(Traffic.perSecond(1000)))
          .withTimes(80 * SECOND, 20 * SECOND);

  private static Scenario withProducerQuota(Scenario scenario, double quota) {
    return scenario.withProducers(scenario.producers().get(0).withQuota(quota));
  }

  @Test
  void throttleTimesAreThoseOfKafkasOwnWindow() {
    MetricConfig config = new MetricConfig().samples(11).timeWindow(1, TimeUnit.SECONDS);
    var kafkas = new org.apache.kafka.common.metrics.stats.Rate();
    SampledRate ours = new SampledRate(11, SECOND);
    Random random = new Random(1);
    double kafkaMillis = 0;
    double ourMillis = 0;
    for (long millis = 0; millis < 60_000; millis += 1 + random.nextInt(40)) {
      double bytes = random.nextInt(12_000);
      kafkas.record(config, bytes, millis);
      ours.record(millis * MILLISECOND, bytes);
      // This is the formula of QuotaUtils.throttleTime.
      kafkaMillis +=
          Math.max(
              0,
              (kafkas.measure(config, millis) - QUOTA) / QUOTA * kafkas.windowSize(config, millis));
      ourMillis += (double) ours.excessNanos(millis * MILLISECOND, QUOTA) / MILLISECOND;
    }
    assertThat(ourMillis).isPositive().isCloseTo(kafkaMillis, withinPercentage(0.1));
  }

  @Test
  void aProducerEntryGetsItsQuotaFromEachBrokerHoweverManyProcessesItHas() {
    for (int count : new int[] {1, 4}) {
      RunResult run =
          Simulator.run(
              STEADY.withProducers(Traffic.producer(Rate.max()).withCount(count).withQuota(QUOTA)));
      assertThat(run.get(Metric.PRODUCED_MB_PER_S) * 1e6)
          .isCloseTo(3 * QUOTA, withinPercentage(10));
      assertThat(run.bottleneck().resource().kind()).isEqualTo(ResourceKind.PRODUCER_QUOTA);
    }
  }

  @Test
  void aGroupBelowWhatArrivesIsOverloadedAndTheProducersAreNot() {
    RunResult run = Simulator.run(STEADY.withGroups(GroupSpec.of("g", "t", 2).withQuota(QUOTA)));
    // A throttled fetch returns nothing, so real groups that are behind got three quarters of their
    // quota.
    assertThat(run.get(Metric.CONSUMED_RECORDS_PER_S) * 1000 / (3 * QUOTA)).isBetween(0.6, 0.9);
    assertThat(run.groups().get(0).metrics()).containsEntry(Metric.OVERLOADED, 1.0);
    assertThat(run.topics().get(0).metrics()).containsEntry(Metric.OVERLOADED, 0.0);
    assertThat(run.bottleneck().resource().kind()).isEqualTo(ResourceKind.CONSUMER_QUOTA);
  }

  @Test
  void aQuotaThatIsNotReachedOnlyLimitsTheHeadroom() {
    RunResult free = Simulator.run(STEADY);
    RunResult limited = Simulator.run(withProducerQuota(STEADY, 680_000));
    assertThat(limited.get(Metric.PRODUCE_LATENCY_P99_MS))
        .isCloseTo(free.get(Metric.PRODUCE_LATENCY_P99_MS), withinPercentage(5));
    assertThat(limited.get(Metric.HEADROOM)).isCloseTo(0.5, within(0.03));
  }

  @Test
  void aLongerWindowLetsALongerBurstThrough() {
    Scenario burst = withProducerQuota(STEADY, QUOTA).withTimes(20 * SECOND, 0);
    assertThat(
            Simulator.run(burst.withCluster(Traffic.CLUSTER.with(Setting.QUOTA_WINDOW_NUM, 30)))
                .get(Metric.PRODUCED_MB_PER_S))
        .isGreaterThan(1.1 * Simulator.run(burst).get(Metric.PRODUCED_MB_PER_S));
  }
}
