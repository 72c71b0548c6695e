package org.partisim.model.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.SECOND;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.partisim.model.Simulator;
import org.partisim.model.Traffic;
import org.partisim.model.result.EntryResult;
import org.partisim.model.result.Metric;
import org.partisim.model.result.RunResult;
import org.partisim.model.spec.EventSpec;
import org.partisim.model.spec.GroupSpec;
import org.partisim.model.spec.Keys;
import org.partisim.model.spec.OutputSpec;
import org.partisim.model.spec.Rate;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;
import org.partisim.model.spec.TopicSpec;

class PipelineTest {
  private static final OutputSpec OUTPUT = OutputSpec.to("u").withRatio(2.5);
  private static final GroupSpec FIRST = GroupSpec.of("a", "t", 3).withOutput(OUTPUT);
  private static final GroupSpec LAST = GroupSpec.of("b", "u", 3);
  private static final Scenario STEADY =
      Scenario.of(Traffic.CLUSTER, TopicSpec.of("t", 6, 3), TopicSpec.of("u", 6, 3))
          .withTimes(40 * SECOND, 5 * SECOND)
          .withProducers(Traffic.producer(Traffic.perSecond(400)).withKeys(Keys.RANDOM))
          .withGroups(FIRST, LAST);

  private static RunResult run(OutputSpec output) {
    return Simulator.run(STEADY.withGroups(FIRST.withOutput(output), LAST));
  }

  private static double of(List<EntryResult> entries, int index, Metric metric) {
    return entries.get(index).metrics().get(metric);
  }

  @Test
  void ratesAndDiskFollowTheRatio() {
    RunResult run = run(OUTPUT);
    assertThat(of(run.groups(), 1, Metric.CONSUMED_RECORDS_PER_S))
        .isCloseTo(2.5 * of(run.groups(), 0, Metric.CONSUMED_RECORDS_PER_S), withinPercentage(1));
    assertThat(of(run.topics(), 1, Metric.DISK_NEEDED_GB))
        .isCloseTo(2.5 * of(run.topics(), 0, Metric.DISK_NEEDED_GB), withinPercentage(5));
  }

  @Test
  void thePipelinesMeanLatencyIsTheSumOfItsStages() {
    RunResult run = run(OUTPUT.with(Setting.LINGER_MS, 100));
    assertThat(run.get(Metric.PIPELINE_LATENCY_MEAN_MS))
        .isCloseTo(
            of(run.groups(), 0, Metric.END_TO_END_LATENCY_MEAN_MS)
                + of(run.groups(), 1, Metric.END_TO_END_LATENCY_MEAN_MS),
            withinPercentage(3));
    assertThat(of(run.groups(), 1, Metric.FULL_END_TO_END_LATENCY_P99_MS))
        .isEqualTo(of(run.groups(), 1, Metric.END_TO_END_LATENCY_P99_MS));
    assertThat(Simulator.run(STEADY.withGroups(GroupSpec.of("a", "t", 1))).metrics())
        .doesNotContainKey(Metric.PIPELINE_LATENCY_P99_MS);
  }

  @Test
  void anOutputThatIsHeldBackTurnsIntoLagAtItsInput() {
    RunResult run = run(OUTPUT.withQuota(100_000).with(Setting.BUFFER_MEMORY, 200_000));
    assertThat(of(run.groups(), 0, Metric.CONSUMED_RECORDS_PER_S)).isLessThan(200);
    assertThat(of(run.groups(), 0, Metric.OVERLOADED)).isOne();
    assertThat(of(run.topics(), 0, Metric.OVERLOADED)).isZero();
  }

  @Test
  void aFaultInTheFirstStageIsFeltInTheLast() {
    RunResult run =
        Simulator.run(
            STEADY
                .withGroups(FIRST.with(Setting.SESSION_TIMEOUT_MS, 10_000), LAST)
                .withEvents(EventSpec.of(10 * SECOND, EventSpec.Action.KILL_CONSUMER, "a")));
    assertThat(run.get(Metric.PIPELINE_LATENCY_P99_MS)).isBetween(6000.0, 14_000.0);
    assertThat(of(run.groups(), 1, Metric.END_TO_END_LATENCY_P50_MS)).isLessThan(50);
  }

  @Test
  void inTransactionsTheLastStageSeesNothingTwice() {
    Rate stops =
        new Rate.Curve(List.of(new Rate.Point(0, 400), new Rate.Point(20 * SECOND, 0)), false);
    Scenario killed =
        STEADY
            .withTimes(60 * SECOND, 0)
            .withProducers(STEADY.producers().get(0).withRate(stops))
            .withEvents(EventSpec.of(10_700 * MILLISECOND, EventSpec.Action.KILL_CONSUMER, "a"));
    GroupSpec first = FIRST.with(Setting.SESSION_TIMEOUT_MS, 10_000);
    GroupSpec last = LAST.with(Setting.ISOLATION_LEVEL, "read_committed");
    RunResult exact =
        Simulator.run(
            killed.withGroups(
                first.withOutput(
                    OutputSpec.to("u")
                        .withTransactionNanos(SECOND)
                        .with(Setting.TRANSACTION_TIMEOUT_MS, 10_000)),
                last));
    RunResult plain = Simulator.run(killed.withGroups(first.withOutput(OutputSpec.to("u")), last));
    assertThat(exact.get(Metric.ABORTED_RECORDS)).isPositive();
    assertThat(of(exact.groups(), 1, Metric.CONSUMED_RECORDS_PER_S))
        .isCloseTo(of(exact.topics(), 0, Metric.PRODUCED_RECORDS_PER_S), within(1e-6));
    assertThat(of(plain.groups(), 1, Metric.CONSUMED_RECORDS_PER_S))
        .isGreaterThan(of(plain.topics(), 0, Metric.PRODUCED_RECORDS_PER_S));
  }

  @Test
  void aCycleIsRefused() {
    assertThatThrownBy(() -> STEADY.withGroups(FIRST, LAST.withOutput(OutputSpec.to("t"))))
        .hasMessageContaining("cycle");
  }
}
