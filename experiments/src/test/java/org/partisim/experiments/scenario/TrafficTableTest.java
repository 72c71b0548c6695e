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

  private Rate read(String table, String... keys) {
    Path file = folder.resolve("traffic.csv");
    try {
      Files.writeString(file, table.replace("~", "\r\n").replace("→", "\t"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Stream<String> sets =
        Stream.concat(Stream.of("csv='" + file + "'"), Stream.of(keys))
            .map(key -> "producers.p.rate." + key);
    return Examples.producer(
            Stream.concat(Stream.of("producers.p.rate=null"), sets).toArray(String[]::new))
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
        "\"Time\",\"BytesInPerSec\"~1773531000000,1500500~1773534600000,20000",
        "ts,\"rate(messages_total{topic=\"\"gb\"\"})\"~1773531000000000000,1500.5~1773534600000000000,20",
        "Time,10.0.0.1:9092~23:30,1.5005 K~00:30,20 ops/s",
        "Date,Time,Rate (MB/s)~3/14/2026,11:30 PM,1.5005~3/15/2026,12:30 AM,0.02",
        "time,rate~s,KB/s~0,1500.5~3600,20",
        "time,rate~,-~0,1.5005 MB/s~3600,20 kB",
        "# time, kilobytes~0,1500.5~3600,20",
        "time,records_per_min~01/02/2026 09:00,90030~01/02/2026 10:00,1200",
        "time,rate~\"Mar 14, 2026 @ 09:00:00.000\",1500.5~\"Mar 14, 2026 @ 10:00:00.000\",20",
        "date,rate~46095.375,1500.5~46095.41666667,20",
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
          time,messages_total~0,1~5,2              | looks like a counter
          time,Mb/s~0,1                            | is unclear
          time,rate~0,"1                           | not valid CSV
          """)
  void refusesWithTheCause(String table, String cause) {
    assertThat(refusal(() -> read(table))).contains(cause);
  }

  @Test
  void refusesTooManyRows() {
    assertThat(refusal(() -> read("1,2~".repeat(Limits.TABLE_ROWS + 1))))
        .contains("more than the limit");
  }
}
