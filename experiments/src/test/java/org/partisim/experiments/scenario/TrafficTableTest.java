package org.partisim.experiments.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.partisim.core.Time.SECOND;
import static org.partisim.experiments.scenario.Examples.refusal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.partisim.model.spec.Rate;

/** Each table is written on one line, with ~ for a line break. */
class TrafficTableTest {
  @TempDir Path folder;

  private Path write(String table) {
    Path file = folder.resolve("traffic.csv");
    try {
      Files.writeString(file, table.replace("~", "\r\n").replace("→", "\t"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file;
  }

  private Rate read(String table, String... keys) {
    Path file = write(table);
    Stream<String> sets =
        Stream.concat(Stream.of("csv='" + file + "'"), Stream.of(keys))
            .map(key -> "producers.p.rate." + key);
    return Examples.producer(
            Stream.concat(Stream.of("producers.p.rate=null", "start=0s"), sets)
                .toArray(String[]::new))
        .rate();
  }

  /** 1500.5 records of 1000 bytes a second, and 20 an hour later. */
  private static void assertIsTheExample(Rate rate) {
    List<Rate.Point> points = ((Rate.Curve) rate).points();
    assertThat(points).map(Rate.Point::nanos).containsExactly(0L, 3600 * SECOND);
    assertThat(points.get(0).perSecond()).isCloseTo(1500.5, within(1e-9));
    assertThat(points.get(1).perSecond()).isCloseTo(20, within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "time,rate~0,1500.5~3600,20",
        "0s,1500.5/s~1h,20/s",
        "minutes,rate~0,1500.5~30,null~60,20",
        "\uFEFFsep=;~Orders, last week~~Zeit;Rate;~14.03.2026 23:30;1.500,5;~;;~15.03.2026 00:30;20;~",
        "Exported,2026-03-15~By,Grafana~Time,Value~2026-03-14 23:30:00,\"1,500.5\"~2026-03-15 00:30:00,20~Total,1520.5",
        "# made by hand~rate→when~20→2026-03-29T03:30:00+02:00~1500.5→2026-03-29T01:30:00+0100",
        "timestamp,value~1773531000,1500.5~1773534600.000,20",
        "\"Time\",\"bytes_per_second\"~1773531000000,1500500~1773534600000,20000",
        "ts,\"rate(messages_total{topic=\"\"gb\"\"})\"~1773531000000000000,1500.5~1773534600000000000,20",
        "Time,10.0.0.1:9092~23:30,1.5005 K~00:30,20 ops/s",
        "Date,Time,Rate (MB/s)~3/14/2026,11:30 PM,1.5005~3/15/2026,12:30 AM,0.02",
        "time,rate~s,KB/s~0,1500.5~3600,20",
        "time,rate~,-~0,1.5005 MB/s~3600,20 kB",
        "# time, kilobytes/sec~0,1500.5~3600,20",
        "time,records_per_min~01/02/2026 09:00,90030~01/02/2026 10:00,1200",
        "time,rate~\"Mar 14, 2026 @ 09:00:00.000\",1500.5~\"Mar 14, 2026 @ 10:00:00.000\",20",
        "date,rate~46095.375,1500.5~46095.41666667,20",
        "time,\"sum(rate(kafka_server_brokertopicmetrics_messagesin_total[5m])) by (topic)\"~0,1500.5~3600,20",
        "time,sum(increase(kafka_server_brokertopicmetrics_messagesin_total[10m]))~0,900300~3600,12000",
        "time,rpm~0,90030~3600,1200",
        "time,Messages per 5 minutes~0,450150~3600,6000",
        "time,rate (k msg/s)~0,1.5005~3600,0.02",
        "time,\"records/s (thousands)\"~0,1.5005~3600,0.02",
        "time,Mbit/s~0,12.004~3600,0.16",
        "time,MessagesInPerSec.OneMinuteRate~0,1500.5~3600,20",
        "time,topic,rate~0,a,1500.5~3600,a,20",
        "time,metric,value~0,kB/s,1500.5~3600,kB/s,20",
        "time,rate~202603142330,1500.5~202603150030,20",
        "date,time,rate~20260314,23:30,1500.5~20260315,00:30,20",
        "Timestamp,Average,Unit~0s,1500500,Bytes/Second~1h,20000,Bytes/Second",
        "time,\"rate(kafka_server_BrokerTopicMetrics_Count{name=\"\"MessagesInPerSec\"\"}[5m])\"~0,1500.5~3600,20",
        "time,id,rate~0,7,1500.5~time,id,rate~3600,8,20"
      })
  void readsExportsAlike(String table) {
    assertIsTheExample(read(table));
  }

  @Test
  void keysChooseTheColumnAndUnit() {
    assertIsTheExample(read("Time,a,b~0,1,1500.5~3600,2,20", "column=B"));
    assertIsTheExample(read("Time,1,2~0,1500,0.5~3600,,20", "column=sum"));
    assertIsTheExample(read("Time,in_total~0,1.5005~3600,0.02", "unit=MB/s"));
    assertIsTheExample(read("Time,count~0,450150~3600,6000", "unit=/5min"));
    assertIsTheExample(read("time,rate~930,1500.5~1030,20", "time=hhmm"));
    assertIsTheExample(read("t,rate~0,1500.5~60,20", "time=min"));
    assertIsTheExample(
        read("time,rate~01/02/2026 23:30,1500.5~01/03/2026 00:30,20", "time=month-first"));
    assertIsTheExample(read("time,topic,rate~0,a,1500.5~30,b,5~3600,a,20", "series=a"));
    assertIsTheExample(read("time,broker,rate~0,1,1500~0,2,0.5~3600,1,12~3600,2,8", "series=sum"));
  }

  @Test
  void seriesWithDifferentTimesAreAddedWithoutZigzag() {
    Rate rate = read("time,a,b~0,100,~30,,5~60,200,~90,,7", "column=sum");
    assertThat(((Rate.Curve) rate).points())
        .map(Rate.Point::perSecond)
        .containsExactly(105.0, 155.0, 206.0, 207.0);
  }

  @Test
  void aHeaderCanSayThatClockTimesAreMinutesAndSeconds() {
    assertThat(((Rate.Curve) read("elapsed (mm:ss),rate~0:30,1~01:00,2")).points())
        .map(Rate.Point::nanos)
        .containsExactly(0L, 30 * SECOND);
  }

  @Test
  void datesInDigitsAreDaysApart() {
    Rate rate = read("date,rate~20260130,100~20260131,200~20260201,300");
    assertThat(((Rate.Curve) rate).points())
        .map(Rate.Point::nanos)
        .containsExactly(0L, 86_400 * SECOND, 2 * 86_400 * SECOND);
  }

  @Test
  void aRunningTotalGivesItsGrowth() {
    String rows = "~0,1000000~60,1006000~120,1012000";
    for (Rate rate :
        List.of(
            read("time,kafka_server_BrokerTopicMetrics_MessagesInPerSec_Count" + rows),
            read("time,sum(kafka_topic_partition_current_offset)" + rows),
            read("time,seen" + rows + "~180,6000", "counter=true"))) {
      assertThat(((Rate.Curve) rate).points()).map(Rate.Point::perSecond).containsOnly(100.0);
    }
  }

  /** A value of 1,000 bytes makes a record of 1,009 in Kafka's format. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "BytesInPerSec",
        "sum(rate(kafka_server_brokertopicmetrics_bytesin_total[5m]))",
        "kafka.net.bytes_in.rate"
      })
  void aBrokersBytesAreAfterCompression(String metric) throws IOException {
    Path file = Files.writeString(folder.resolve("in.csv"), "time_s," + metric + "\n0,1009000\n");
    String zstd = "producers.p.config.compression.type=zstd";
    for (String rate : List.of("'" + file + "'", "1009KB/s compressed")) {
      assertThat(Examples.producer("producers.p.rate=" + rate, zstd).rate().perSecondAt(0))
          .isCloseTo(3000, within(1e-6));
    }
    assertThat(read("time," + metric + "~0,1009000", "compressed=false").perSecondAt(0))
        .isEqualTo(1009);
  }

  private Study study(String version, String table) {
    return Study.parse(
        "t", version + "\n" + Examples.SMALL, List.of("producers.p.rate='" + write(table) + "'"));
  }

  @Test
  void theAnswerSaysHowTheTableWasRead() throws IOException {
    Study study = study("version: 2", "time (min),rpm~0,600~10,1200");
    assertThat(study.with(List.of("seed=2"), List.of()).notices())
        .containsExactly(
            "producers.p.rate is read from 'traffic.csv', column 'rpm': 2 rows over 10 min, as records in 1min; mean 15 records/s, peak 20 records/s");
  }

  @Test
  void theFormatsVersionDecidesWhatStaysOpen() throws IOException {
    String bare = "time,web~0,5~60,7";
    assertThat(refusal(() -> study("version: 2", bare)))
        .contains("column 'web' doesn't name its unit", "set unit", "column 'time'", "set time");
    for (Study stored : List.of(study("", bare), study("version: 1", "time,messages~0,5~60,7"))) {
      assertThat(stored.point(0).scenario().producers().get(0).rate().perSecondAt(60 * SECOND))
          .isEqualTo(7);
      assertThat(stored.notices())
          .anyMatch(notice -> notice.contains("is read as records a second"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          time,rate                                | found none
          time,rate~0,1~5,fast                     | traffic.csv:3: rate: expected a number
          time,rate~0,1~5,-2                       | traffic.csv:3: rate: expected a rate from 0
          time,rate~0,1~5,2%                       | traffic.csv:3: rate: expected a rate such as
          time,rate~0,1~~,2                        | traffic.csv:4: time: expected a time
          time,rate~2026-02-27,1~2026-02-30,2      | traffic.csv:3: time: expected a time
          time,rate~01/02/2026,1~02/02/2026,2      | the day or the month first
          time;rate~0;1,234~5;20                   | a fraction or thousands
          time;rate~0;1,5~5;2.5                    | both decimal points and decimal commas
          time,rate~46095,1~46096,2                | a spreadsheet's dates
          time,rate~0,1~0,2                        | already has another rate
          time,rate~0,1~1773531000,2               | limit of 365 days
          time,a,b~0,1,2                           | several columns hold numbers (a, b)
          time,rate~0,1,500~5,2,500                | more cells than the header
          time,messages_total~0,1~5,2              | is named like a running total
          time,messages~0,600~60,1200              | an amount for each row
          time,Count of records~0,600~60,1200      | an amount for each row
          time,MessagesInPerSec Sum~0,6~60,12      | an amount for each row
          time,value~0,1000000~60,1006000~99,1012000 | grows like a running total
          Bytes in~Time,Value~0s,1~60s,2           | doesn't name its unit
          time,throughput~0s,1~60s,2               | doesn't name its unit
          timestamp,rate~0,1~60000,2~120000,1      | doesn't name its unit of time
          time,rate (lakh)~0,1~60,2                | doesn't name its unit
          time,rate(bytes_total[5m]) / 1024~0,1    | is unclear
          time,topic,rate~0,a,100~30,b,5~60,a,200  | column 'topic' tells several series apart (a, b)
          time,app,rate~0,a,1~30,b,5~60,a,2~90,b,6 | series: NAME
          time,rate~0958,100~0959,200~1000,300     | set time to hhmm
          time,rate~1158,100~1159,200~1200,300     | doesn't name its unit of time
          time,Mb/s~0,1                            | is unclear
          time,rate~0,"1                           | not valid CSV
          """)
  void refusesWithTheCause(String table, String cause) {
    assertThat(refusal(() -> read(table))).contains(cause);
  }

  @Test
  void takesRowsUpToTheLimit() {
    assertThat(Table.read(write("time,rate~" + "1,2~".repeat(Limits.TABLE_ROWS))).rows())
        .hasSize(Limits.TABLE_ROWS);
    assertThat(refusal(() -> read("1,2~".repeat(Limits.TABLE_ROWS + 1))))
        .contains("more than the limit");
  }
}
