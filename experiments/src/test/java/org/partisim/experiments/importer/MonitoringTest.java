package org.partisim.experiments.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.partisim.core.Time.SECOND;
import static org.partisim.experiments.importer.Imported.importing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.partisim.model.spec.Rate;

/** Scrapes, saved queries and tables. */
class MonitoringTest {
  static final String EXPORTER =
      """
      # HELP kafka_brokers Number of Brokers in the Kafka Cluster.
      kafka_brokers 3
      kafka_broker_info{address="b.example.invalid:9092",id="1",login="hunter2"} 1
      kafka_topic_partitions{topic="clicks"} 2
      kafka_topic_partition_replicas{partition="0",topic="clicks"} 2
      kafka_topic_partition_current_offset{partition="0",topic="clicks"} 9000
      kafka_topic_partition_current_offset{partition="1",topic="clicks"} 3000
      kafka_consumergroup_lag{consumergroup="audit",partition="0",topic="clicks"} 4
      kafka_consumergroup_members{consumergroup="audit"} 2
      go_goroutines 21
      """;
  private static final String LATER = EXPORTER.replace("9000", "1.2e+04").replace(" 3000", " 6000");

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  /** Each producer's topic, its rate at the start and a minute later, and its record size. */
  private static List<List<Object>> traffic(Imported imported) {
    return imported.scenario().producers().stream()
        .map(
            producer ->
                List.<Object>of(
                    producer.topic(),
                    Math.round(producer.rate().perSecondAt(0)),
                    Math.round(producer.rate().perSecondAt(60 * SECOND)),
                    Math.round(producer.recordSize().mean())))
        .toList();
  }

  @Test
  void oneScrapeGivesTheLayoutAndTheSkew() throws IOException {
    Imported imported = importing(folder, EXPORTER);
    assertThat(imported.scenario().cluster().brokers()).isEqualTo(3);
    assertThat(imported.topic("clicks").weights()).containsExactly(0.75, 0.25);
    assertThat(imported.topic("clicks").replication()).isEqualTo(2);
    assertThat(imported.scenario().groups())
        .map(group -> List.of(group.name(), group.topics(), group.consumers()))
        .containsExactly(List.of("audit", List.of("clicks"), 2));
    assertThat(imported.notes()).contains("need a second scrape", "kafka_broker_info");
  }

  @Test
  void twoScrapesGiveRatesOnceTheirDistanceIsKnown() throws IOException {
    Imported apart = Imported.with(file("a", EXPORTER), file("b", LATER), "--interval", "1min");
    assertThat(traffic(apart)).containsExactly(List.of("clicks", 100L, 100L, 1024L));
    assertThat(apart.topic("clicks").weights()).containsExactly(0.5, 0.5);
    assertThat(Imported.with(file("both", EXPORTER + LATER), "--interval", "60s").scenario())
        .isEqualTo(apart.scenario());
    assertThat(
            importing(
                    folder,
                    LATER.replaceAll("(?m)\\d$", "$0 1773531060000"),
                    EXPORTER.replaceAll("(?m)\\d$", "$0 1773531000000"))
                .scenario())
        .isEqualTo(apart.scenario());
    assertThat(importing(folder, EXPORTER, LATER).err()).contains("--interval");
    assertThat(Imported.with(folder.resolve("b"), folder.resolve("a"), "--interval", "1min").err())
        .contains("oldest first");
  }

  /** The names that the usual rules of the JMX exporter give to one meter. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "kafka_server_brokertopicmetrics_@in_total{",
        "kafka_server_BrokerTopicMetrics_@InPerSec_Count{",
        "kafka_server_BrokerTopicMetrics_Count{name=\"@InPerSec\",",
        "kafka_server_brokertopicmetrics_@inpersec{"
      })
  void theBrokersMetersAddUp(String name) throws IOException {
    List<Object> arguments = new ArrayList<>(List.of("--interval", "1min"));
    for (int scrape = 0; scrape < 2; scrape++) {
      for (int broker = 1; broker <= 2; broker++) {
        long records = 1_000_000 + 6000L * scrape * broker;
        String meters =
            name.replace("@", "Messages")
                + "topic=\"orders\",} "
                + records
                + ".0\n"
                + name.replace("@", "Bytes")
                + "topic=\"orders\",} "
                + records * 400
                + ".0\n"
                + name.replace("@", "ReplicationBytes")
                + "topic=\"orders\",} "
                + records * 800
                + ".0\n"
                + name.replace("@", "Messages")
                + "} "
                + records
                + ".0\n";
        arguments.add(
            file(
                scrape + "-" + broker,
                "process_start_time_seconds 1.7E9" + broker + "\n" + meters));
      }
    }
    Imported imported = Imported.with(arguments.toArray());
    assertThat(traffic(imported)).containsExactly(List.of("orders", 300L, 300L, 400L));
    assertThat(imported.out().substring(imported.out().indexOf("\nproducers:")))
        .doesNotContain("FILL IN");
  }

  @Test
  void oneBrokersScrapeStandsForEachBroker() throws IOException {
    String scrape =
        """
        kafka_server_BrokerTopicMetrics_OneMinuteRate{name="MessagesInPerSec",topic="clicks",} 50.5
        kafka_server_BrokerTopicMetrics_MeanRate{name="MessagesInPerSec",topic="clicks",} 7.5
        kafka_server_BrokerTopicMetrics_OneMinuteRate{name="BytesInPerSec",topic="clicks",} 10100.0
        """;
    Imported imported = importing(folder, scrape, EXPORTER, "compression.type=zstd");
    assertThat(traffic(imported)).containsExactly(List.of("clicks", 152L, 152L, 200L));
    assertThat(imported.scenario().producers().get(0).compressionRatio()).isOne();
  }

  private static String answer(String name, String first, String second) {
    return """
        {"status":"success","data":{"resultType":"matrix","result":[
          {"metric":{%s"topic":"orders","instance":"b.example.invalid"},"values":[[1773531000,"%s"],[1773531030,"NaN"],[1773531060,"%s"]]}]}}
        """
        .formatted(name.isEmpty() ? "" : "\"__name__\":\"" + name + "\",", first, second);
  }

  @Test
  void aQuerysAnswerNeedsItsMetricsNameOrAUnit() throws IOException {
    Imported named =
        importing(
            folder, answer("kafka_server_brokertopicmetrics_messagesin_total", "1000", "7000"));
    assertThat(traffic(named)).containsExactly(List.of("orders", 100L, 100L, 1024L));
    assertThat(named.out()).doesNotContain("example.invalid");
    Path records = file("records.json", answer("", "100", "200"));
    Path bytes = file("bytes.json", answer("", "50000", "100000"));
    assertThat(Imported.with(records).err()).contains("--unit");
    assertThat(traffic(Imported.with(records, bytes, "--unit", "/s", "--unit", "bytes.json=B/s")))
        .containsExactly(List.of("orders", 100L, 200L, 500L));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Time,topic,messages/s,BytesInPerSec~09:00,a,100,50000~09:00,b,5,500~09:01,a,200,100000~09:01,b,6,600",
        "Traffic~~time (s);a (msg/s);b (msg/s);a (kB/s);b (kB/s)~0;100;5;50;0,5~60;200;6;100;0,6",
        "Time,MessagesInPerSec{topic=a},b MessagesInPerSec,a - Bytes in,b - Bytes in,BytesOutPerSec~0s,100,5,50000,500,1~1min,200,6,100000,600,1"
      })
  void aTableGivesAProducerForEachTopic(String table) throws IOException {
    assertThat(traffic(importing(folder, table.replace('~', '\n'))))
        .containsExactly(List.of("a", 100L, 200L, 500L), List.of("b", 5L, 6L, 100L));
  }

  @Test
  void aTableThatLeavesDoubtNamesTheOption() throws IOException {
    Path table = file("t.csv", "time,orders,clicks\n0,600,60\n60,1200,60\n");
    assertThat(Imported.with(table).err()).contains("column 'time'", "--time");
    assertThat(Imported.with(table, "--time", "s").err()).contains("column 'orders'", "--unit");
    assertThat(traffic(Imported.with(table, "--time", "s", "--unit", "/min")))
        .containsExactly(List.of("clicks", 1L, 1L, 1024L), List.of("orders", 10L, 20L, 1024L));
    assertThat(importing(folder, "time_s,msg/s (mean),msg/s (max)\n0,1,2\n").err())
        .contains("the same traffic");
  }

  @Test
  void aLongSeriesKeepsItsMeanAndPeak() throws IOException {
    String rows =
        IntStream.rangeClosed(0, 5000)
            .mapToObj(i -> i * 10 + "," + (i == 1234 ? 9000 : 100 + i % 7 * 50) + "\n")
            .collect(Collectors.joining());
    Rate.Curve rate =
        (Rate.Curve)
            importing(folder, "time_s,msg/s\n" + rows).scenario().producers().get(0).rate();
    assertThat(rate.points()).hasSizeLessThan(310);
    assertThat(rate.perSecondAt(12_340 * SECOND)).isEqualTo(9000);
    assertThat(
            IntStream.range(0, 5000)
                .mapToDouble(i -> rate.perSecondAt(10 * SECOND * i))
                .average()
                .orElseThrow())
        .isCloseTo(250 + 8750.0 / 5000, withinPercentage(1));
  }
}
