package org.partisim.experiments.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.partisim.core.Time.SECOND;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.partisim.model.Simulator;
import org.partisim.model.result.Metric;
import org.partisim.model.spec.ProducerSpec;
import org.partisim.model.spec.Scenario;
import org.partisim.model.spec.Setting;

/** The keys and refusals of quotas, transactions, share groups, compaction, tiers and pipelines. */
class FeatureKeysTest {
  private static Scenario scenario(String sets) {
    return Examples.study(("groups.g={topics: [t]};topics.u={partitions: 1};" + sets).split(";"))
        .point(0)
        .scenario();
  }

  @ParameterizedTest
  @CsvSource({"40000, 40000", "1024.0, 1024", "2MB/s, 2000000", "none, 0"})
  void aQuotaIsInBytesASecond(String typed, double expected) {
    assertThat(scenario("groups.g.quota.consumer_byte_rate=" + typed).groups().get(0).quota())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'delete,compact'",
        "[compact, delete]",
        "'Compact, Delete'",
        "'[delete,compact]'"
      })
  void aListOfPoliciesMayBeTypedInAnyWay(String typed) {
    assertThat(
            scenario("producers.p.keys=random;topics.t.config.cleanup.policy=" + typed)
                .topics()
                .get(0)
                .config()
                .values())
        .containsEntry(Setting.CLEANUP_POLICY, "compact,delete");
  }

  @Test
  void anOutputTakesWhatItDoesNotStateFromItsInput() {
    Scenario scenario =
        scenario(
            "producers.p.rate=100/s;producers.p.keys={count: 7};groups.g.output={topic: u, ratio: 0.5, record-size: 10B, transaction: {interval: 2s}}");
    ProducerSpec output = scenario.writers().get(1);
    assertThat(output.rate().peakPerSecond()).isEqualTo(50);
    assertThat(output.keys().count()).isEqualTo(7);
    assertThat(output.recordSize().mean()).isEqualTo(10);
    assertThat(output.transactionNanos()).isEqualTo(2 * SECOND);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
"""
groups.g.type=share;cluster.kafka=4.1 | a share group needs Kafka 4.2
groups.g.type=share;groups.g.client=librdkafka | needs the Java client
groups.g.type=share;groups.g.static=true | no static members
groups.g.type=share;groups.g.consumers=201 | group.share.max.size
groups.g.type=share;groups.g.config.isolation.level=read_committed | share.isolation.level
groups.g.type=share;events.e={at: 1s, do: replay, group: g} | cannot send a share group back
groups.g.type=share;groups.g.output={topic: u, transaction: {interval: 1s}} | in a transaction
groups.g.output={topic: t} | makes a cycle of topics
groups.g.output={topic: u};groups.h={topics: [u], output: {topic: t}} | makes a cycle of topics
groups.g.output={topic: v} | groups.g.output.topic
groups.g.output={topic: u};topics.u.config.cleanup.policy=compact | groups.g.output.keys
groups.g.quota.consumer_byte_rate=0 | at least one byte
producers.p.transaction.interval=1s;producers.p.config.acks=1 | a transaction needs acks: all
producers.p.transaction.interval=1s;producers.p.config.enable.idempotence=false | need idempotence
producers.p.transaction.interval=2min | less than transaction.timeout.ms
producers.p.transaction.interval=1s;producers.p.config.transaction.timeout.ms=1h | transaction.max.timeout.ms
events.e={at: 1s, do: kill-producer, producer: q} | events.e.producer
topics.t.config.cleanup.policy=squash | delete, compact or both
topics.t.config.min.cleanable.dirty.ratio=2 | from 0 to 1
""")
  void whatKafkaWouldRefuseIsRefused(String sets, String message) {
    assertThatThrownBy(() -> scenario(sets))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
"""
topics.t.config.cleanup.policy=compact | its records need keys
topics.u.config={cleanup.policy: compact, remote.storage.enable: true} | cannot tier a compacted topic
topics.t.config.remote.storage.enable=true;cluster.kafka=3.5 | needs Kafka 3.6
topics.t.config={remote.storage.enable: true, local.retention.ms: 2592000000} | at most retention.ms
producers.p.config.compression.zstd.level=19 | changes capacity
producers.p.config.transactional.id=a | add transaction
producers.p.config.security.protocol=SASL_SSL | set cluster.tls
cluster.config.quota.producer.default=1000 | a quota instead
cluster.config.group.max.size=2;groups.g.consumers=3 | keep members out
cluster.config.log.cleaner.enable=false;topics.u.config.cleanup.policy=compact | never compacted
""")
  void whatTheFirstFormatLetPassIsRefusedUnlessThatIsStated(String sets, String message) {
    assertThatThrownBy(() -> scenario(sets))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
    assertThat(
            Simulator.run(scenario(sets + ";version=1;producers.p.rate=10/s;duration=2s"))
                .get(Metric.PRODUCED_RECORDS_PER_S))
        .isPositive();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "producers.p.config.compression.zstd.level=3",
        "producers.p.config.transactional.id=a;producers.p.transaction.interval=1s",
        "producers.p.config.security.protocol=SSL;cluster.tls=true",
        "cluster.config.log.cleaner.enable=false",
        "cluster.config.log.flush.interval.ms=100",
        "topics.t.config.flush.ms=100"
      })
  void aHarmlessValueOnlyGivesANotice(String sets) {
    assertThat(Examples.study(sets.split(";")).notices())
        .singleElement()
        .asString()
        .contains("has no effect");
  }
}
