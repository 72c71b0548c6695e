package org.partisim.model.coordinator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.partisim.model.Simulator;
import org.partisim.model.Traffic;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.ClusterSpec;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.KafkaVersion;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

class TransactionTest {
  private static final GroupSpec COMMITTED =
      GroupSpec.of("g", "t", 2).with(Setting.ISOLATION_LEVEL, "read_committed");
  private static final ProducerSpec PRODUCER =
      Traffic.producer(Traffic.perSecond(500)).withTransactionNanos(400 * MILLISECOND);
  private static final Scenario STEADY =
      Traffic.scenario(Traffic.CLUSTER, 6, PRODUCER)
          .withTimes(20 * SECOND, 2 * SECOND)
          .withGroups(COMMITTED);

  /** Records arrive evenly over a transaction, and all become readable at its end. */
  @ParameterizedTest
  @ValueSource(longs = {200, 1000})
  void aReadCommittedGroupWaitsHalfAnIntervalOnAverage(long millis) {
    RunResult run =
        Simulator.run(STEADY.withProducers(PRODUCER.withTransactionNanos(millis * MILLISECOND)));
    assertThat(run.get(Metric.END_TO_END_LATENCY_MEAN_MS))
        .isCloseTo(millis / 2.0, withinPercentage(15));
    assertThat(run.get(Metric.END_TO_END_LATENCY_P99_MS))
        .isCloseTo((double) millis, withinPercentage(15));
    assertThat(run.get(Metric.CONSUMED_RECORDS_PER_S))
        .as("markers are no records")
        .isCloseTo(run.get(Metric.PRODUCED_RECORDS_PER_S), withinPercentage(6));
    assertThat(run.get(Metric.OVERLOADED)).isZero();
  }

  @Test
  void anotherGroupDoesNotWait() {
    assertThat(
            Simulator.run(STEADY.withGroups(GroupSpec.of("g", "t", 2)))
                .get(Metric.END_TO_END_LATENCY_P50_MS))
        .isLessThan(15);
  }

  @Test
  void checkingPartitionsWithTheCoordinatorCostsARoundTripUnderTheFirstProtocol() {
    ClusterSpec old = Traffic.CLUSTER.withKafka(new KafkaVersion(3, 9)).withZones(3);
    Scenario keyed =
        STEADY.withProducers(PRODUCER.withKeys(Keys.RANDOM).withTransactionNanos(20 * MILLISECOND));
    assertThat(Simulator.run(keyed.withCluster(old)).get(Metric.PRODUCE_LATENCY_MEAN_MS))
        .isGreaterThan(
            Simulator.run(keyed.withCluster(old.with(Setting.TRANSACTION_VERIFICATION, false)))
                .get(Metric.PRODUCE_LATENCY_MEAN_MS));
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 15})
  void aDeadProducerHoldsReadersBackUntilItsTransactionTimesOut(int seconds) {
    RunResult run =
        Simulator.run(
            STEADY
                .withTimes(40 * SECOND, 2 * SECOND)
                .withCluster(Traffic.CLUSTER.with(Setting.TRANSACTION_CLEANUP_INTERVAL_MS, 1000))
                .withProducers(
                    PRODUCER
                        .withCount(2)
                        .withKeys(Keys.RANDOM)
                        .with(Setting.TRANSACTION_TIMEOUT_MS, seconds * 1000))
                .withEvents(EventSpec.of(5 * SECOND, EventSpec.Action.KILL_PRODUCER, "p")));
    assertThat(run.get(Metric.END_TO_END_LATENCY_P99_MS) / 1000)
        .isBetween(seconds - 1.0, seconds + 1.2);
    assertThat(run.get(Metric.ABORTED_RECORDS)).isBetween(1.0, 150.0);
  }

  @Test
  void theCoordinatorFailsOverWithItsBroker() {
    for (int broker = 1; broker <= 3; broker++) {
      RunResult run =
          Simulator.run(
              STEADY
                  .withTimes(60 * SECOND, 2 * SECOND)
                  .withEvents(EventSpec.of(5 * SECOND, EventSpec.Action.KILL, "broker-" + broker)));
      assertThat(run.get(Metric.FULL_END_TO_END_LATENCY_P99_MS)).isGreaterThan(5000);
      assertThat(run.settled().get(Metric.END_TO_END_LATENCY_P99_MS)).isLessThan(500);
      assertThat(run.get(Metric.LOST_RECORDS)).isZero();
    }
  }
}
