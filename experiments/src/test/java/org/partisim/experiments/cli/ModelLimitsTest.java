package org.partisim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Clusters whose right answer depends on one particular mechanism. */
class ModelLimitsTest extends VerdictTestBase {
  @Test
  void aMachineThatCanOnlyBurstToTheLoadIsOverloadedAndSaysSo() throws IOException {
    run(
"""
duration: 25s
warmup: 5s
cluster: {brokers: 3, zones: 3, hardware: m7g.large, config: {num.replica.fetchers: 2}}
topics: {load: {partitions: 72}}
producers:
  tester: {topic: load, count: 6, rate: 132MiB/s, config: {batch.size: 256KiB, buffer.memory: 2GiB}}
""");
    assertThat(column("summary.csv", "overloaded")).containsExactly(1.0);
    assertThat(said()).contains("can burst");
  }

  @Test
  void lagClearsAndTheCountsAddUpAfterUncleanElections() throws IOException {
    run(
"""
duration: 600s
warmup: 0s
cluster:
  metadata: zookeeper
  kafka: '2.4'
  brokers: 3
  config: {min.insync.replicas: 1, unclean.leader.election.enable: true}
topics: {t: {partitions: 1, replication: 2, size: 200MB}}
producers:
  p:
    topic: t
    rate: {steps: {0s: 40/s, 100s: 0/s}}
    arrivals: even
    client: librdkafka
    config: {acks: all, linger.ms: 50}
groups:
  g: {topics: [t], consumers: 3, processing: 1ms, commit: every-poll, static: true}
events:
  first-cut: {at: 20s, do: isolate, target: broker-2}
  lost: {at: 31s, do: freeze, target: broker-3}
  back: {at: 31.5s, do: start, target: broker-3}
  second-cut: {at: 59.772s, do: isolate, target: broker-1}
  first-heal: {at: 60s, do: heal, target: broker-2}
  second-heal: {at: 99.772s, do: heal, target: broker-1}
""");
    assertThat(column("timeseries.csv", "lag_records")).last().isEqualTo(0.0);
    double once =
        600 * sum("summary.csv", "consumed_records_per_s")
            - sum("summary.csv", "reprocessed_records");
    assertThat(once).isBetween(4000 - sum("summary.csv", "lost_records") - 0.5, 4000.5);
  }

  /** Kafka adds the partition's number to a constant, and a leader has every third partition. */
  @Test
  void threeFetchersGainNothingOnThreeBrokersThatLeadInTurn() throws IOException {
    ask(
        "run",
"""
duration: 4s
cluster: {metadata: zookeeper, brokers: 3, zones: 3}
topics: {t: {partitions: 12}}
producers: {p: {topic: t, count: 6, rate: max, config: {batch.size: 128KiB}}}
sweep: {cluster.config.num.replica.fetchers: [1, 3, 4]}
""");
    List<Double> rates = column("summary.csv", "produced_mb_per_s");
    assertThat(rates.get(1)).isCloseTo(rates.get(0), withinPercentage(3));
    assertThat(rates.get(2)).isGreaterThan(1.1 * rates.get(0));
  }
}
