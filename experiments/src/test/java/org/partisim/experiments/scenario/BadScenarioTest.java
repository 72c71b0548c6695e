package org.partisim.experiments.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.partisim.experiments.scenario.Examples.SMALL;
import static org.partisim.experiments.scenario.Examples.refusal;
import static org.partisim.experiments.scenario.Examples.study;

import com.google.common.collect.ImmutableList;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.partisim.experiments.scenario.tree.Findings;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.Origin;
import org.partisim.experiments.scenario.tree.YamlReader;

class BadScenarioTest {
  private static final ImmutableList<String> ODD_VALUES =
      ImmutableList.of(
          "null",
          "0",
          "-1",
          "0.5",
          "1e400",
          "1e999s",
          "99999999999999999999",
          "1e30B",
          "x",
          "''",
          "[]",
          "{}",
          "[[]]",
          "[null]",
          "{a: null}",
          "{from: 1}",
          "[1, 1]",
          "._",
          "true");

  private static String refusalOf(String text) {
    return refusal(() -> Study.parse("s.yaml", text, List.of()));
  }

  @Test
  void allProblemsComeAtOnceWithTheirLines() {
    assertThat(
            refusalOf(
                    """
                    seed: 1
                    seed: 2
                    cluster:
                      metadata: zookeeper
                      kafka: 4.0
                      zone: 3
                    topics:
                      orders: {replication: 5}
                    producers:
                      web:
                        topic: order
                        rat: 5/s
                        record-size: 100
                    events:
                      fault: {at: 2min, do: kill, target: broker}
                    """)
                .lines())
        .containsExactly(
            "s.yaml:2: seed: duplicate key; it is also on line 1",
            "s.yaml:5: cluster.kafka: Kafka 4.0 has no ZooKeeper mode; use metadata: kraft, or Kafka 3.9 or older",
            "s.yaml:6: cluster.zone: unknown key; did you mean 'zones'?",
            "s.yaml:8: topics.orders.replication: 5 replicas need as many brokers, and cluster.brokers is 3",
            "s.yaml:11: producers.web.topic: there is no topic 'order'; did you mean 'orders'?",
            "s.yaml:12: producers.web.rat: unknown key; did you mean 'rate'?",
            "s.yaml:13: producers.web.record-size: expected a unit: a size such as 100B, 16KiB or 50MB, found '100'",
            "s.yaml:15: events.fault.at: expected a time before the end of the run (duration is 1min), found '2min'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          cluster.kafka=3.10                                   | found '3.10'
          cluster.kafka=0.10                                   | found '0.10'
          cluster.kafka=2.6                                    | no KRaft mode
          cluster={metadata: kraft-combined, controllers: 5}   | no more than there are brokers
          cluster={zones: 1, broker-zones: [1, 2, 2]}          | names zone 2
          cluster.brokers=1001                                 | from 1 to 1000
          cluster.hardware=m7g.2xlarg                          | did you mean 'm7g.2xlarge'
          cluster.hardware=absent.yaml                         | absent.yaml: no such file
          cluster.hardware.network=10Gb/s                      | bits or bytes
          cluster.hardware.cores=0                             | at least
          cluster.config.retention.ms=5                        | called 'log.retention.ms'
          cluster.config.linger.ms=5                           | is a producer setting
          cluster.config.replica.lag.time.max.ms=100           | must be at most
          warmup=60s                                           | less than the duration
          topics={}                                            | at least one topic
          topics.x.partitions=3                                | there is no topic 'x'
          topics.t.partitions=1.000                            | without other separators
          topics.t={count: 5000, partitions: 5000}             | more than the limit of 10000000
          topics.t={replicas: 3}                               | called replication
          topics.t={replicas: [[1, 1]]}                        | different brokers
          topics.t={replicas: [[1, 4]]}                        | names broker 4
          topics.t.weights=[1, 2]                              | lists 2 partitions
          producers.p.count=100000                             | more than the limit of 100000
          producers.p.rate=50,000/s                            | without a comma
          producers.p.rate={steps: {60s: 1/s, 1min: 2/s}}      | already has a rate
          producers.p.rate={scale: 2}                          | exactly one of
          producers.p.record-size={min: 2KB, max: 1KB}         | no less than min
          producers.p.record-size={mix: {1KB: 99, 2MB: 1}}     | larger than max.request.size
          cluster.config.message.max.bytes=50                  | larger than message.max.bytes
          producers.p.config.lingr.ms=5                        | did you mean 'linger.ms'
          producers.p.config.linger.ms=500us                   | only whole milliseconds
          producers.p.config.acks=2                            | 0, 1, all
          producers.p.config={linger.ms: 1, queue.buffering.max.ms: 2} | another name for linger.ms
          producers.p.config={enable.idempotence: true, acks: 1}       | needs acks: all
          producers.p.config={enable.idempotence: true, max.in.flight: 6} | at most 5
          producers.p.config={batch.size: 64MB}                | at most buffer.memory
          producers.p.config={delivery.timeout.ms: 1000}       | at least linger.ms plus
          groups.g.config.heartbeat.interval.ms=45s            | less than session.timeout.ms
          groups.g.config.partition.assignment.strategy=best   | no assignor 'best'
          groups.g.config.client.rack=zone-2                   | there is no zone-2
          groups.g.autoscale={policy: keda, lagTreshold: 1}    | did you mean 'lagThreshold'
          groups.g.autoscale=cpu                               | no autoscaling policy 'cpu'
          cluster.kafka=3.9;groups.g.config.group.protocol=consumer | needs Kafka 4.0
          cluster={metadata: zookeeper, kafka: 2.2};groups.g.static=true | needs Kafka 2.3
          cluster={metadata: zookeeper, kafka: 2.3};groups.g.config.partition.assignment.strategy=cooperative-sticky | needs Kafka 2.4
          events.e={at: 1s, do: kill}                          | 'target' is missing
          events.e={at: 1s, do: kill, target: broker-4}        | the last is broker-3
          events.e={at: 1s, do: kill, target: controller-4}    | the last is controller-3
          events.e={at: 1s, do: kill, target: zone-2}          | the last is zone-1
          events.e={at: 1s, do: remove-broker}                 | leaves 2 brokers
          events.e={at: 1s, do: add-consumer, group: h}        | there is no group 'h'
          events.e={at: 1s, do: add-partitions, topic: t, to: 5} | can only add them
          groups.g.consumers=0;events.e={at: 1s, do: stop-consumer, group: g} | no consumer left
          events.e=null                                        | nothing of that name
          goals.lost_record=<= 0                               | did you mean 'lost_records'
          goals.lost_records=0                                 | a limit such as
          duration                                             | expected PATH=VALUE
          duration.x=1                                         | has no key 'x'
          sweep.seed=[1, 2]                                    | replications gives
          sweep.cluster.brokers=[3, 3]                         | same value twice
          sweep.cluster.brokers={from: 3, to: 9, step: 0}      | more than 0
          sweep.topics.t.partitions={from: 1, to: 1e12, step: 1} | limit of 150000 values
          sweep.together={cluster.brokers: [3, 4], cluster.zones: [1]} | equally many
          sweep={topics.t.count: {from: 1, to: 2000, step: 1}, topics.t.partitions: {from: 1, to: 2000, step: 1}} | 4000000 points
          """)
  void refusesWithTheCause(String sets, String cause) {
    assertThat(refusal(() -> study(sets.split(";", -1)))).contains(cause).hasLineCount(1);
  }

  @Test
  void saysWhatIsWrongWithTheYaml() {
    assertThat(refusalOf("")).contains("expected a scenario");
    assertThat(refusalOf("cluster: {}")).contains("'topics' is missing");
    assertThat(refusalOf("cluster:\n\tbrokers: 3")).startsWith("s.yaml:2:").contains("tab");
    assertThat(refusalOf(SMALL + "goals:\n  produced_mb_per_s: >= 4\n"))
        .startsWith("s.yaml:9:")
        .contains("needs quotes");
    assertThat(refusalOf(SMALL + "---\n" + SMALL)).contains("found a second");
    assertThat(refusalOf(SMALL + "seed: \u0007")).startsWith("s.yaml:8:").contains("U+0007");
    assertThat(refusalOf("a: &a [*a]")).contains("&a");
  }

  @Test
  void aNewerVersionIsTheOnlyComplaint(@TempDir Path folder) throws IOException {
    String newer = "version: 3\nnovelty: 1\n";
    Path profile = Files.writeString(folder.resolve("p.yaml"), newer);
    assertThat(List.of(refusalOf(newer), refusal(() -> ProfileFile.read(profile))))
        .allSatisfy(message -> assertThat(message).contains("format version 3").hasLineCount(1));
  }

  @Test
  void stopsAtTheLimits(@TempDir Path folder) throws IOException {
    assertThat(refusalOf("a: " + "[".repeat(10_000))).contains("limit of 32 levels");
    assertThat(refusalOf("a: " + "x".repeat(600_000))).contains("longer than the limit");
    String doubling =
        IntStream.range(0, 28)
            .mapToObj(i -> "a%d: &a%d [*a%d, *a%d]\n".formatted(i + 1, i + 1, i, i))
            .collect(Collectors.joining());
    assertThat(refusalOf("a0: &a0 x\n" + doubling)).contains("with aliases expanded");

    Path large = folder.resolve("large.yaml");
    try (RandomAccessFile file = new RandomAccessFile(large.toFile(), "rw")) {
      file.setLength(Limits.FILE_BYTES + 1);
    }
    assertThat(refusal(() -> Study.load(large.toString(), List.of(), List.of())))
        .contains("limit of 32MB");
    assertThat(refusal(() -> Study.load(folder.toString(), List.of(), List.of())))
        .contains("can't be read");
    assertThat(refusal(() -> Study.load("no-such-study", List.of(), List.of())))
        .contains("no file or bundled study");
  }

  /** Any value anywhere is either refused with a message, or gives a study that resolves. */
  @Property(tries = 200, seed = "1")
  void noValueCrashesTheReader(
      @ForAll @IntRange(max = 100_000) int place, @ForAll @IntRange(max = 1000) int value)
      throws Exception {
    Path file = Path.of(Resources.getResource(getClass(), "version-1/scenario.yaml").toURI());
    List<String> paths = new ArrayList<>();
    addPaths(
        "", YamlReader.document(Files.readString(file), Origin.of(file), new Findings()), paths);
    String set = paths.get(place % paths.size()) + "=" + ODD_VALUES.get(value % ODD_VALUES.size());
    Study study;
    try {
      study = Study.load(file.toString(), List.of(set), List.of());
    } catch (BadInputException e) {
      assertThat(e.getMessage()).as(set).contains(": ");
      return;
    }
    Examples.assertRoundTrips(study);
  }

  private static void addPaths(String prefix, Node node, List<String> paths) {
    node.entries()
        .forEach(
            (key, value) -> {
              paths.add(prefix + key);
              addPaths(prefix + key + ".", value, paths);
            });
  }
}
